#include "cleave/octree/inspect.hpp"

#include <algorithm>
#include <iterator>

#include "cleave/mesh/surface.hpp"
#include "cleave/octree/cells.hpp"

namespace cleave {
namespace {

// Follows one triangle down a tree built by Straddle::vertex, and collects the parts that lie in cells
// which do not list it.
struct MissFinder {
    const Octree& tree;
    Triangle triangle;

    void find(std::vector<Polygon>& missed) const {
        // Most of the way down, a triangle lies in one octant and needs no clipping.
        const Box box = bounds(triangle);
        NodeId id = 0;
        Box cell = tree.root;
        while (tree.nodes[id].child_mask != 0) {
            const Octants reached = overlapped_octants(box, cell.center());
            if (!std::has_single_bit(reached)) return split(id, cell, 0, 0, polygon_of(triangle), missed);
            id = tree.nodes[id].child(std::countr_zero(reached));
            cell = octant_cell(cell, std::countr_zero(reached));
        }
    }

    // Splits a polygon at an inner node's dividing planes, from `axis` on. `octant` has the sides taken so far.
    void split(NodeId id, const Box& cell, int axis, unsigned octant, Polygon polygon,
               std::vector<Polygon>& missed) const {
        if (axis == 3) {
            const NodeId child = tree.nodes[id].child(octant);
            if ((octants_of_corners(triangle, cell.center()) >> octant & 1U) == 0) {
                missed.push_back(std::move(polygon));
            } else if (tree.nodes[child].child_mask != 0) {
                split(child, octant_cell(cell, octant), 0, 0, std::move(polygon), missed);
            }
            return;
        }
        const float middle = cell.center()[axis];
        const unsigned high = octant | 1U << axis;
        const bool below = std::ranges::any_of(polygon, [&](const glm::dvec3& point) { return point[axis] < middle; });
        const bool above = std::ranges::any_of(polygon, [&](const glm::dvec3& point) { return point[axis] > middle; });
        if (below && above) {
            glm::vec3 normal(0);
            normal[axis] = 1;
            Polygon upper = polygon;
            clip(upper, Plane{normal, -middle});
            clip(polygon, Plane{-normal, middle});
            split(id, cell, axis + 1, high, std::move(upper), missed);
            split(id, cell, axis + 1, octant, std::move(polygon), missed);
        } else if (below || above) {
            split(id, cell, axis + 1, above ? high : octant, std::move(polygon), missed);
        } else {
            // A polygon in the dividing plane is missed only where both halves miss it.
            std::vector<Polygon> missed_above;
            split(id, cell, axis + 1, high, std::move(polygon), missed_above);
            for (Polygon& part : missed_above) split(id, cell, axis + 1, octant, std::move(part), missed);
        }
    }
};

// Fills in a subtree's subdivision times. Returns its lowest triangle ids, at most as many as make a node overflow.
std::vector<TriangleId> time_subtree(const Octree& tree, NodeId id, std::vector<std::uint32_t>& times) {
    const OctreeNode& node = tree.nodes[id];
    const std::size_t overflow = std::size_t{tree.settings.max_triangles} + 1;
    std::vector<TriangleId> first;
    for (std::uint32_t i = 0; i < node.own && first.size() < overflow; ++i) {
        TriangleId triangle = tree.references[node.references.first + i];
        if (tree.settings.straddle == Straddle::split) triangle = tree.pieces.sources[triangle];
        if (first.empty() || first.back() != triangle) first.push_back(triangle);
    }
    if (node.child_mask == 0) return first;

    // Under Straddle::enclose, a node that overflows waits for a triangle that fits a child.
    TriangleId first_below = ~TriangleId{0};
    std::vector<TriangleId> merged;
    for (int child = 0; child < std::popcount(node.child_mask); ++child) {
        const std::vector<TriangleId> below = time_subtree(tree, node.first_child + child, times);
        if (below.empty()) continue;
        first_below = std::min(first_below, below.front());
        merged.clear();
        std::ranges::set_union(first, below, std::back_inserter(merged));
        merged.resize(std::min(merged.size(), overflow));
        first.swap(merged);
    }
    times[id] = std::max(first.back(), first_below) + 1;
    return first;
}

void add_bloat(const Octree& tree, NodeId id, std::uint32_t least_ratio, bool within_bloat, Bloat& bloat) {
    const OctreeNode& node = tree.nodes[id];
    within_bloat |= node.references.count >= std::uint64_t{least_ratio} * node.triangles;
    if (within_bloat) bloat.references += node.own;
    if (within_bloat && node.child_mask == 0) bloat.fullest_leaf = std::max(bloat.fullest_leaf, node.triangles);
    for (int child = 0; child < std::popcount(node.child_mask); ++child)
        add_bloat(tree, node.first_child + child, least_ratio, within_bloat, bloat);
}

}  // namespace

MissedSurface missed_surface(const Mesh& mesh, const Octree& tree, std::size_t most_patches, Progress* progress) {
    MissedSurface missed;
    if (tree.settings.straddle != Straddle::vertex) return missed;
    const Surface surface(mesh);
    std::vector<Polygon> polygons;
    for (TriangleId id = 0; id < surface.size(); ++id) {
        if (progress != nullptr) progress->report(static_cast<float>(id) / static_cast<float>(surface.size()));
        polygons.clear();
        MissFinder{tree, surface.corners(id)}.find(polygons);
        for (const Polygon& polygon : polygons) {
            missed.area += area(polygon);
            for (std::size_t i = 2; i < polygon.size() && missed.patches.size() < most_patches; ++i) {
                const Triangle patch{glm::vec3(polygon[0]), glm::vec3(polygon[i - 1]), glm::vec3(polygon[i])};
                if (area(patch) > 0) missed.patches.push_back(patch);
            }
        }
    }
    return missed;
}

Bloat find_bloat(const Octree& tree, std::uint32_t least_ratio) {
    Bloat bloat;
    add_bloat(tree, 0, least_ratio, false, bloat);
    return bloat;
}

std::vector<std::uint32_t> subdivision_times(const Octree& tree) {
    std::vector<std::uint32_t> times(tree.nodes.size());
    time_subtree(tree, 0, times);
    return times;
}

}  // namespace cleave
