#include "cleave/loose/inspect.hpp"

#include "cleave/loose/search.hpp"

namespace cleave {
namespace {

LooseCell describe_loose_node(const LooseNodes& nodes, NodeId id) {
    std::uint32_t depth = 0;
    for (NodeId above = id; above != nodes.root(); above = nodes[above].parent) ++depth;
    const LooseNode& node = nodes[id];
    return {node.center, node.half_size, depth, node.objects.count, node.excess_place != kNoIndex};
}

}  // namespace

std::vector<LooseCell> loose_cells(const LooseOctree& tree) {
    const LooseNodes& nodes = LooseState::of(tree).nodes;
    std::vector<LooseCell> cells;
    cells.reserve(nodes.count());
    for (std::vector<NodeId> waiting{nodes.root()}; !waiting.empty();) {
        const NodeId id = waiting.back();
        waiting.pop_back();
        cells.push_back(describe_loose_node(nodes, id));
        for (unsigned octant = 0; octant < 8; ++octant) {
            if (nodes[id].has_child(octant)) waiting.push_back(nodes.child(id, octant));
        }
    }
    return cells;
}

std::optional<LooseCell> cell_holding(const LooseOctree& tree, LooseOctree::Id id) {
    const LooseState& state = LooseState::of(tree);
    const std::uint32_t record = state.records.find(id);
    if (record == kNoIndex) return std::nullopt;
    return describe_loose_node(state.nodes, state.records[record].node);
}

void observe_visible(const LooseOctree& tree, const Frustum& frustum, glm::vec3 eye, CullTests tests,
                     const std::function<void(LooseOctree::Id)>& visit,
                     const std::function<void(const LooseCell&, Containment)>& tested) {
    const LooseState& state = LooseState::of(tree);
    const auto visit_each = [&](std::span<const LooseOctree::Id> ids) {
        for (const LooseOctree::Id id : ids) visit(id);
    };
    const auto describe = [&](NodeId id, Containment where) { tested(describe_loose_node(state.nodes, id), where); };
    CLEAVE_DISPATCH(search_visible)(state, {frustum, eye, tests}, visit_each, tested ? describe : CullObserver());
}

}  // namespace cleave
