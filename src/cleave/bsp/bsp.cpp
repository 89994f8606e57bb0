// The statistics and the frustum culling of a finished tree.
#include "cleave/bsp/bsp.hpp"

#include <algorithm>

#include "cleave/bsp/build/partial_tree.hpp"
#include "cleave/geometry/frustum.hpp"

namespace cleave {

Range own_polygons(const Bsp& tree, NodeId node) {
    const Range own{tree.nodes[node].pieces.first, tree.nodes[node].own};
    if (own.count == 0 || tree.kept_polygons.empty()) return {};
    const std::vector<PolygonId>& polygon_of = tree.kept_polygons.triangle_polygons;
    return {polygon_of[own.first], polygon_of[own.end() - 1] + 1 - polygon_of[own.first]};
}

BspStats statistics(const Bsp& tree) {
    BspStats stats;
    stats.nodes = tree.nodes.size();
    stats.polygons = tree.polygons;
    stats.triangles = tree.pieces.triangles.size();
    stats.slivers = tree.slivers;
    stats.cuts = tree.cuts;
    stats.bytes = bsp_detail::bytes_of_tree(tree.nodes.size(), tree.pieces, tree.kept_polygons);
    std::vector<std::uint32_t> depths(tree.nodes.size());
    for (NodeId id = 0; id < tree.nodes.size(); ++id) {
        const BspNode& node = tree.nodes[id];
        stats.depth = std::max(stats.depth, depths[id]);
        stats.exact &= node.has_plane() || node.own == 0;
        stats.limited |= node.stop == Stop::budget;
        for (const NodeId child : {node.front, node.back}) {
            if (child != kNoNode) depths[child] = depths[id] + 1;
        }
    }
    return stats;
}

Culled cull(const Bsp& tree, const Frustum& frustum, const CullObserver& observer) {
    Culled culled;
    if (tree.pieces.triangles.empty()) return culled;
    std::vector<std::pair<NodeId, PlaneMask>> pending{{0, kAllPlanes}};
    while (!pending.empty()) {
        auto [id, planes] = pending.back();
        pending.pop_back();
        const Containment containment = classify(frustum, tree.bounds[id], planes);
        ++culled.nodes_tested;
        if (observer) observer(id, containment);
        if (containment == Containment::outside) continue;
        ++culled.nodes_visible;
        const BspNode& node = tree.nodes[id];
        if (containment == Containment::inside) {
            keep_range(culled, node.pieces);
            continue;
        }
        keep_range(culled, {node.pieces.first, node.own});
        for (const NodeId child : {node.back, node.front}) {
            if (child != kNoNode) pending.emplace_back(child, planes);
        }
    }
    return culled;
}

}  // namespace cleave
