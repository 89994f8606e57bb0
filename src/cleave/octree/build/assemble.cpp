#include "cleave/octree/build/assemble.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "cleave/support/large_memory.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave::octree_detail {
namespace {

std::span<OctreeNode> children_among(std::vector<OctreeNode>& nodes, const OctreeNode& node) {
    if (node.child_mask == 0) return {};
    return std::span(nodes).subspan(node.first_child, std::popcount(node.child_mask));
}

// Copies a subtree's root over the leaf that it replaces, and its other nodes to `first_node` onward.
void attach_subtree(const DeferredSubtree& part, NodeId first_node, Subtree& whole) {
    const std::uint32_t first_reference = whole.nodes[part.node].references.first;
    std::ranges::copy(part.subtree.references, whole.references.begin() + first_reference);
    for (NodeId id = 0; id < part.subtree.nodes.size(); ++id) {
        OctreeNode node = part.subtree.nodes[id];
        node.references.first += first_reference;
        node.first_child += node.child_mask != 0 ? first_node - 1 : 0;
        whole.nodes[id == 0 ? part.node : first_node + id - 1] = node;
    }
}

}  // namespace

Subtree assemble_subtree(std::vector<OctreeNode> nodes, std::span<const TriangleId* const> levels,
                         std::span<const DeferredSubtree> deferred) {
    const std::size_t upper_nodes = nodes.size();
    Buffer<std::uint32_t> level_offsets(upper_nodes);
    for (std::size_t id = 0; id < upper_nodes; ++id) {
        level_offsets[id] = nodes[id].references.first;
        nodes[id].references = {0, nodes[id].own};
    }
    std::vector<NodeId> first_nodes{static_cast<NodeId>(upper_nodes)};
    for (const DeferredSubtree& part : deferred) {
        nodes[part.node].own = 0;
        nodes[part.node].references = part.subtree.nodes[0].references;
        first_nodes.push_back(first_nodes.back() + static_cast<NodeId>(part.subtree.nodes.size()) - 1);
    }
    // Children follow their parents, so one backward pass sums the counts, and one forward pass places the ranges.
    for (std::size_t id = upper_nodes; id-- > 0;) {
        for (const OctreeNode& child : children_among(nodes, nodes[id]))
            nodes[id].references.count += child.references.count;
    }
    for (const OctreeNode& node : nodes) {
        std::uint32_t next = node.references.first + node.own;
        for (OctreeNode& child : children_among(nodes, node))
            child.references.first = std::exchange(next, next + child.references.count);
        assert(next == node.references.end() || node.child_mask == 0);
    }

    const std::uint32_t references = nodes[0].references.count;
    Subtree whole{std::move(nodes)};
    resize_large(whole.references, references);
    resize_large(whole.nodes, first_nodes.back());
    constexpr std::size_t kNodesPerTask = 4096;
    parallel_chunks(upper_nodes, kNodesPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t id = begin; id < end; ++id) {
            const OctreeNode& node = whole.nodes[id];
            const TriangleId* level = levels[node.depth - whole.nodes[0].depth + (node.child_mask != 0 ? 1 : 0)];
            std::copy_n(level + level_offsets[id], node.own, whole.references.begin() + node.references.first);
        }
    });
    parallel_for(deferred.size(), [&](std::size_t i) { attach_subtree(deferred[i], first_nodes[i], whole); });
    return whole;
}

}  // namespace cleave::octree_detail
