#include "cleave/octree/octree.hpp"

#include <algorithm>

#include "cleave/geometry/frustum.hpp"
#include "cleave/mesh/pieces.hpp"
#include "cleave/octree/cells.hpp"
#include "cleave/octree/query/packed.hpp"

namespace cleave {
namespace {

struct OctreeCuller {
    const Octree& tree;
    const Frustum& frustum;
    const CullObserver& observer;
    Culled culled;

    void visit(NodeId id, const Box& cell, PlaneMask planes) {
        const Containment containment = classify(frustum, cell, planes);
        ++culled.nodes_tested;
        if (observer) observer(id, containment);
        if (containment == Containment::outside) return;
        ++culled.nodes_visible;

        const OctreeNode& node = tree.nodes[id];
        if (containment == Containment::inside) {
            keep_range(culled, node.references);
            return;
        }
        keep_range(culled, {node.references.first, node.own});
        NodeId child = node.first_child;
        for (unsigned left = node.child_mask; left != 0; left &= left - 1)
            visit(child++, octant_cell(cell, std::countr_zero(left)), planes);
    }
};

}  // namespace

OctreeStats statistics(const Octree& tree) {
    if (tree.nodes.empty()) return {};
    OctreeStats stats{.nodes = tree.nodes.size(), .references = tree.references.size()};
    std::size_t packed_bytes = kBranchBytes;
    for (const OctreeNode& node : tree.nodes) {
        stats.leaves += node.child_mask == 0 ? 1 : 0;
        stats.empty_leaves += node.child_mask == 0 && node.own == 0 ? 1 : 0;
        stats.depth = std::max<std::uint32_t>(stats.depth, node.depth);
        stats.limited |= node.stop == Stop::budget;
        packed_bytes += bytes_of_packed_node(packed_triangles(node), node.child_mask != 0);
    }
    stats.unshaken_nodes = 1 + 8 * (stats.nodes - stats.leaves);
    stats.bytes = stats.nodes * sizeof(OctreeNode) + stats.references * sizeof(TriangleId) +
                  bytes_of_pieces(tree.pieces) + packed_bytes;
    return stats;
}

NodeId node_at(const Octree& tree, glm::vec3 point) {
    if (tree.nodes.empty() || !contains(tree.root, point)) return kNoNode;
    NodeId id = 0;
    for (Box cell = tree.root;;) {
        // A point on a dividing plane lies in several octants. It goes to the highest one that has a node.
        const unsigned holding = overlapped_octants({point, point}, cell.center()) & tree.nodes[id].child_mask;
        if (holding == 0) return id;
        const auto octant = static_cast<unsigned>(std::bit_width(holding) - 1);
        id = tree.nodes[id].child(octant);
        cell = octant_cell(cell, octant);
    }
}

Culled cull(const Octree& tree, const Frustum& frustum, const CullObserver& observer) {
    if (tree.nodes.empty()) return {};
    OctreeCuller culler{tree, frustum, observer};
    culler.visit(0, tree.root, kAllPlanes);
    return std::move(culler.culled);
}

}  // namespace cleave
