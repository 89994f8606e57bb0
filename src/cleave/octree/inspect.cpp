#include "cleave/octree/inspect.hpp"

#include <algorithm>
#include <iterator>

#include "cleave/mesh/surface.hpp"
#include "cleave/octree/cells.hpp"

namespace cleave {
namespace {

// Follows one triangle down a tree built by Straddle::vertex, and collects what the rule leaves behind.
struct MissFinder {
    const Octree& tree;
    Triangle triangle;

    void find(std::vector<Polygon>& missed) const {
        // Most of the way down, a triangle lies in one octant and needs no clipping.
        const Box box = bounds(triangle);
        NodeId id = 0;
        Box cell = tree.root;
        while (tree.nodes[id].child_mask != 0) {
            const Octants reached = octants_reached(box, cell.center());
            if (!std::has_single_bit(reached)) return divide(id, cell, 0, 0, polygon_of(triangle), missed);
            id = tree.nodes[id].child(std::countr_zero(reached));
            cell = octant_cell(cell, std::countr_zero(reached));
        }
    }

    // Divides a polygon in an inner node's cell along `axis` and those after it; `octant` has the sides taken so far.
    void divide(NodeId id, const Box& cell, int axis, unsigned octant, Polygon polygon,
                std::vector<Polygon>& missed) const {
        if (axis == 3) {
            const NodeId child = tree.nodes[id].child(octant);
            if ((octants_of_corners(triangle, cell.center()) >> octant & 1U) == 0) {
                missed.push_back(std::move(polygon));
            } else if (tree.nodes[child].child_mask != 0) {
                divide(child, octant_cell(cell, octant), 0, 0, std::move(polygon), missed);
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
            divide(id, cell, axis + 1, high, std::move(upper), missed);
            divide(id, cell, axis + 1, octant, std::move(polygon), missed);
        } else if (below || above) {
            divide(id, cell, axis + 1, above ? high : octant, std::move(polygon), missed);
        } else {
            // On the face between the halves, it is missed only where both miss it.
            std::vector<Polygon> missed_above;
            divide(id, cell, axis + 1, high, std::move(polygon), missed_above);
            for (Polygon& part : missed_above) divide(id, cell, axis + 1, octant, std::move(part), missed);
        }
    }
};

// Fills in the times of a subtree, and returns the first of its triangles: as many as make a node overflow.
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

}  // namespace

std::vector<Box> node_cells(const Octree& tree) {
    std::vector<Box> cells(tree.nodes.size(), tree.root);
    for (std::size_t id = 0; id < tree.nodes.size(); ++id) {
        NodeId child = tree.nodes[id].first_child;
        for (unsigned left = tree.nodes[id].child_mask; left != 0; left &= left - 1)
            cells[child++] = octant_cell(cells[id], std::countr_zero(left));
    }
    return cells;
}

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

std::vector<std::uint32_t> subdivision_times(const Octree& tree) {
    std::vector<std::uint32_t> times(tree.nodes.size());
    time_subtree(tree, 0, times);
    return times;
}

}  // namespace cleave
