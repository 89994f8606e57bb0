#include "cleave/octree/assemble.hpp"

#include <algorithm>
#include <utility>

#include "cleave/support/large_memory.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

std::span<OctreeNode> children_among(std::vector<OctreeNode>& nodes, const OctreeNode& node) {
    if (node.child_mask == 0) return {};
    return std::span(nodes).subspan(node.first_child, std::popcount(node.child_mask));
}

// Copies a subtree to where its root already stands, and its other nodes from `first_node` on.
void attach_graft(const Graft& graft, NodeId first_node, Subtree& whole) {
    const std::uint32_t first_reference = whole.nodes[graft.node].references.first;
    std::ranges::copy(graft.subtree.references, whole.references.begin() + first_reference);
    for (NodeId id = 0; id < graft.subtree.nodes.size(); ++id) {
        OctreeNode node = graft.subtree.nodes[id];
        node.references.first += first_reference;
        node.first_child += node.child_mask != 0 ? first_node - 1 : 0;
        whole.nodes[id == 0 ? graft.node : first_node + id - 1] = node;
    }
}

}  // namespace

Subtree assemble_subtree(std::vector<OctreeNode> nodes, std::span<const TriangleId* const> levels,
                         std::span<const Graft> grafts) {
    const std::size_t grown = nodes.size();
    Buffer<std::uint32_t> origins(grown);
    for (std::size_t id = 0; id < grown; ++id) {
        origins[id] = nodes[id].references.first;
        nodes[id].references = {0, nodes[id].own};
    }
    std::vector<NodeId> first_nodes{static_cast<NodeId>(grown)};
    for (const Graft& graft : grafts) {
        nodes[graft.node].own = 0;
        nodes[graft.node].references = graft.subtree.nodes[0].references;
        first_nodes.push_back(first_nodes.back() + static_cast<NodeId>(graft.subtree.nodes.size()) - 1);
    }
    for (std::size_t id = grown; id-- > 0;) {
        for (const OctreeNode& child : children_among(nodes, nodes[id]))
            nodes[id].references.count += child.references.count;
    }
    for (const OctreeNode& node : nodes) {
        std::uint32_t next = node.references.first + node.own;
        for (OctreeNode& child : children_among(nodes, node))
            child.references.first = std::exchange(next, next + child.references.count);
    }

    const std::uint32_t references = nodes[0].references.count;
    Subtree whole{std::move(nodes)};
    resize_large(whole.references, references);
    resize_large(whole.nodes, first_nodes.back());
    constexpr std::size_t kNodesPerTask = 4096;
    parallel_chunks(grown, kNodesPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t id = begin; id < end; ++id) {
            const OctreeNode& node = whole.nodes[id];
            const TriangleId* level = levels[node.depth - whole.nodes[0].depth + (node.child_mask != 0 ? 1 : 0)];
            std::copy_n(level + origins[id], node.own, whole.references.begin() + node.references.first);
        }
    });
    parallel_for(grafts.size(), [&](std::size_t i) { attach_graft(grafts[i], first_nodes[i], whole); });
    return whole;
}

}  // namespace cleave
