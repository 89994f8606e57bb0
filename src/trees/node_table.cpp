#include "trees/node_table.hpp"

#include <algorithm>
#include <cassert>

namespace cleave {

NodeTable::NodeTable(std::vector<Node> nodes, std::vector<Plane> planes)
    : nodes_(std::move(nodes)), planes_(std::move(planes)) {
    assert(planes_.empty() || planes_.size() == nodes_.size());
    links_.reserve(nodes_.size());
}

void NodeTable::link(NodeId parent, unsigned slot, NodeId child) {
    assert(slot < kSlots && parent < child && child < size() && nodes_[child].parent == kNoNode);
    Node& parent_node = nodes_[parent];
    if (parent_node.child_count == 0) parent_node.first_link = static_cast<std::uint32_t>(links_.size());
    assert(parent_node.first_link + parent_node.child_count == links_.size());
    assert(parent_node.child_count == 0 || nodes_[links_.back()].slot < slot);
    ++parent_node.child_count;
    links_.push_back(child);

    Node& child_node = nodes_[child];
    child_node.slot = static_cast<std::uint8_t>(slot);
    child_node.parent = parent;
    child_node.depth = parent_node.depth + 1;
}

NodeId NodeTable::child(NodeId node, unsigned slot) const {
    for (const NodeId child : children(node)) {
        if (nodes_[child].slot == slot) return child;
    }
    return kNoNode;
}

std::optional<Plane> NodeTable::plane(NodeId node) const {
    if (planes_.empty() || planes_[node].normal == glm::vec3(0)) return std::nullopt;
    return planes_[node];
}

NodeId NodeTable::follow(const NodePath& path) const {
    if (path.empty()) return kNoNode;
    NodeId node = 0;
    for (std::size_t i = 1; i < path.size() && child(node, path[i]) != kNoNode; ++i) node = child(node, path[i]);
    return node;
}

NodePath NodeTable::path_to(NodeId node) const {
    NodePath path;
    for (; node != kNoNode; node = nodes_[node].parent) path.push_back(nodes_[node].slot);
    std::ranges::reverse(path);
    return path;
}

}  // namespace cleave
