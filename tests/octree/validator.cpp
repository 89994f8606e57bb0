#include <algorithm>
#include <stdexcept>

#include "cleave/geometry/clip.hpp"
#include "cleave/mesh/surface.hpp"
#include "subjects.hpp"

namespace cleave::testing {
namespace {

using TriangleIds = std::vector<TriangleId>;

void require_of_tree(bool holds, const char* otherwise) {
    if (!holds) throw std::logic_error(otherwise);
}

Polygon part_in_cell(const Triangle& triangle, const Box& cell, float margin = 0) {
    Polygon polygon = polygon_of(triangle);
    clip(polygon, Box{cell.min - margin, cell.max + margin});
    return polygon;
}

bool within_cell(const Triangle& triangle, const Box& cell, float margin = 0) {
    Box both{cell.min - margin, cell.max + margin};
    const Box grown = both;
    both.include(bounds(triangle));
    return both == grown;
}

bool points_to_octant(const Triangle& triangle, glm::vec3 center, unsigned octant) {
    return std::ranges::any_of(triangle, [&](glm::vec3 corner) {
        for (int axis = 0; axis < 3; ++axis) {
            if ((octant >> axis & 1U) != 0 ? corner[axis] < center[axis] : corner[axis] > center[axis]) return false;
        }
        return true;
    });
}

class OctreeValidator {
public:
    OctreeValidator(const Mesh& mesh, const Octree& tree)
        : mesh_(mesh),
          surface_(mesh, tree.pieces),
          tree_(tree),
          rule_(tree.settings.straddle),
          margin_(1e-5F * std::max({static_cast<float>(tree.root.diagonal()), std::abs(tree.root.min.x),
                                    std::abs(tree.root.min.y)})) {}

    void run() {
        require_of_tree(tree_.nodes[0].references == Range{0, static_cast<std::uint32_t>(tree_.references.size())},
                        "the root's range is not everything");
        require_of_tree(sources_under(0).size() == mesh_.size(), "a triangle is in no node");
        for (TriangleId id = 0; id < mesh_.size(); ++id)
            require_of_tree(within_cell(mesh_.corners(id), tree_.root), "a triangle leaves the root");
        require_of_tree(check_subtree(0, tree_.root, 0) == tree_.nodes.size(), "a node has no parent");
        if (rule_ == Straddle::split || rule_ == Straddle::enclose) {
            TriangleIds listed = tree_.references;
            std::ranges::sort(listed);
            require_of_tree(listed.size() == surface_.size() && std::ranges::adjacent_find(listed) == listed.end(),
                            "a triangle is listed twice, or never");
        }
        if (rule_ == Straddle::split) check_pieces();
        require_of_tree(rule_ == Straddle::split || tree_.pieces == Pieces{}, "there are pieces, but nothing was cut");
    }

private:
    TriangleIds sources_under(NodeId id) const {
        if (id == kNoNode) return {};
        const Range range = tree_.nodes[id].references;
        return distinct_sources(surface_, std::span(tree_.references).subspan(range.first, range.count));
    }

    // Returns how many nodes it has.
    std::size_t check_subtree(NodeId id, const Box& cell, unsigned depth) const {
        const OctreeNode& node = tree_.nodes[id];
        const TriangleIds held = sources_under(id);
        require_of_tree(node.depth == depth && node.triangles == held.size(), "a node's depth or count is wrong");
        check_stop(node);
        for (std::uint32_t i = 0; i < node.own; ++i)
            check_own(node, cell, surface_.corners(tree_.references[node.references.first + i]));

        std::size_t nodes = 1;
        std::uint32_t next = node.references.first + node.own;
        for (unsigned octant = 0; octant < 8 && node.child_mask != 0; ++octant) {
            const NodeId child = node.child(octant);
            const TriangleIds below = sources_under(child);
            for (const TriangleId triangle : held)
                check_rule(mesh_.corners(triangle), cell, octant, std::ranges::binary_search(below, triangle));
            require_of_tree((child != kNoNode) == (!below.empty() || !tree_.settings.shake), "shaking went wrong");
            if (child == kNoNode) continue;
            require_of_tree(child > id && tree_.nodes[child].references.first == next,
                            "references are not depth first");
            next = tree_.nodes[child].references.end();
            nodes += check_subtree(child, octant_cell(cell, octant), depth + 1);
        }
        require_of_tree(next == node.references.end(), "a node's range is not its subtree's");
        return nodes;
    }

    void check_stop(const OctreeNode& node) const {
        require_of_tree((node.stop == Stop::none) == (node.child_mask != 0),
                        "a leaf has no reason, or an inner node one");
        require_of_tree((node.stop == Stop::few_enough) == (node.triangles <= tree_.settings.max_triangles),
                        "max_triangles is not kept");
        require_of_tree(
            node.stop == Stop::few_enough || (node.stop == Stop::depth) == (node.depth == tree_.settings.max_depth),
            "max_depth is not kept");
        require_of_tree(
            rule_ == Straddle::enclose || (node.stop != Stop::straddling && (node.own == 0 || node.child_mask == 0)),
            "triangles stay high");
    }

    void check_own(const OctreeNode& node, const Box& cell, const Triangle& triangle) const {
        if (rule_ == Straddle::split) require_of_tree(within_cell(triangle, cell, margin_), "a piece leaves its cell");
        if (rule_ != Straddle::enclose || (node.stop != Stop::none && node.stop != Stop::straddling)) return;
        for (unsigned octant = 0; octant < 8; ++octant)
            require_of_tree(!within_cell(triangle, octant_cell(cell, octant)), "a triangle would fit a child");
    }

    void check_rule(const Triangle& triangle, const Box& parent, unsigned octant, bool listed) const {
        const Box cell = octant_cell(parent, octant);
        if (rule_ == Straddle::vertex) {
            require_of_tree(listed == points_to_octant(triangle, parent.center(), octant), "the vertex rule is broken");
        } else if (listed) {
            require_of_tree(rule_ == Straddle::enclose ? within_cell(triangle, cell)
                                                       : !part_in_cell(triangle, cell, margin_).empty(),
                            "a cell lists a triangle that is not in it");
        } else if (rule_ == Straddle::overlap) {
            require_of_tree(part_in_cell(triangle, cell).empty(), "a cell lacks a triangle that touches it");
        }
    }

    void check_pieces() const {
        std::vector<glm::dvec3> sums(mesh_.size(), glm::dvec3(0));
        for (TriangleId piece = 0; piece < surface_.size(); ++piece)
            sums[surface_.source(piece)] += area_normal(surface_.corners(piece));
        for (TriangleId id = 0; id < mesh_.size(); ++id) {
            const Triangle whole = mesh_.corners(id);
            require_of_tree(glm::distance(sums[id], area_normal(whole)) <= margin_ * bounds(whole).diagonal(),
                            "a triangle's pieces do not add up to it");
        }
        require_of_tree(tree_.pieces.cut_edges.size() == surface_.size(), "cut edges are missing");
    }

    Surface mesh_;
    Surface surface_;
    const Octree& tree_;
    Straddle rule_;
    float margin_;  // well above rounding, and well below the cells of the tests' trees
};

}  // namespace

std::string octree_fault(const Mesh& mesh, const Octree& tree) {
    try {
        OctreeValidator(mesh, tree).run();
    } catch (const std::logic_error& fault) {
        return fault.what();
    }
    return "";
}

}  // namespace cleave::testing
