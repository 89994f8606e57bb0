#include "cleave/bvh/bvh.hpp"

#include <algorithm>

#include "cleave/bvh/query/packed.hpp"
#include "cleave/geometry/box_measures.hpp"
#include "cleave/geometry/frustum.hpp"

namespace cleave {
namespace {

struct BvhCuller {
    const Bvh& tree;
    const Frustum& frustum;
    const CullObserver& observer;
    Culled culled;

    void visit(NodeId id, PlaneMask planes) {
        const BvhNode& node = tree.nodes[id];
        const Containment containment = classify(frustum, node.box, planes);
        ++culled.nodes_tested;
        if (observer) observer(id, containment);
        if (containment == Containment::outside) return;
        ++culled.nodes_visible;

        if (containment == Containment::inside || node.is_leaf()) return keep_range(culled, references_under(tree, id));
        visit(node.first, planes);
        visit(node.first + 1, planes);
    }
};

void add_to_statistics(const Bvh& tree, NodeId id, std::uint32_t depth, BvhStats& stats) {
    const BvhNode& node = tree.nodes[id];
    stats.sah_cost += hit_probability(node.box, tree.nodes[0].box) * (node.is_leaf() ? node.count : 1);
    if (node.is_leaf()) {
        ++stats.leaves;
        stats.depth = std::max(stats.depth, depth);
        stats.limited |= node.count > tree.settings.max_triangles && depth < tree.settings.max_depth;
        return;
    }
    add_to_statistics(tree, node.first, depth + 1, stats);
    add_to_statistics(tree, node.first + 1, depth + 1, stats);
}

}  // namespace

BvhStats statistics(const Bvh& tree) {
    if (tree.nodes.empty()) return {};
    BvhStats stats{.nodes = tree.nodes.size(),
                   .bytes = static_cast<std::size_t>(unpacked_bytes(tree) + packed_bytes(tree.nodes))};
    add_to_statistics(tree, 0, 0, stats);
    return stats;
}

Range references_under(const Bvh& tree, NodeId node) {
    const BvhNode* first = &tree.nodes[node];
    const BvhNode* last = first;
    while (!first->is_leaf()) first = &tree.nodes[first->first];
    while (!last->is_leaf()) last = &tree.nodes[last->first + 1];
    return {first->first, last->first + last->count - first->first};
}

Culled cull(const Bvh& tree, const Frustum& frustum, const CullObserver& observer) {
    if (tree.nodes.empty()) return {};
    BvhCuller culler{tree, frustum, observer};
    culler.visit(0, kAllPlanes);
    return std::move(culler.culled);
}

}  // namespace cleave
