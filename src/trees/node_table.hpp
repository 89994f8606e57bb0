// A common representation of any tree's nodes. Code that reads only this table works for every kind of tree.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/traversal.hpp"

namespace cleave {

// Identifies a node by 0 for the root, followed by the child slot taken at each level. Unlike a NodeId, a path keeps
// its meaning after a rebuild.
using NodePath = std::vector<std::uint32_t>;

// A child's slot says which of its parent's children it is, and is less than this. TreeType::slots gives the meaning.
inline constexpr unsigned kSlots = 8;

struct Node {
    Box box;                      // a query that misses it can skip the subtree
    Range entries;                // the whole subtree's entries; the node's own come first
    std::uint32_t own = 0;        // how many of those entries the node holds itself
    std::uint32_t triangles = 0;  // the number of distinct triangles in the subtree
    Stop stop = Stop::none;

    // NodeTable::link() sets the rest.
    std::uint8_t slot = 0;
    std::uint8_t child_count = 0;
    std::uint32_t first_link = 0;
    NodeId parent = kNoNode;
    std::uint32_t depth = 0;

    bool is_leaf() const { return child_count == 0; }
    Range own_entries() const { return {entries.first, own}; }
    // The number of triangles that the node holds itself, rather than through a child.
    std::uint32_t own_triangles() const { return is_leaf() ? triangles : own; }
};

class NodeTable {
public:
    NodeTable() = default;
    // `planes` is either empty or has one plane per node. A zero normal marks a node that has no plane.
    explicit NodeTable(std::vector<Node> nodes, std::vector<Plane> planes = {});
    // Makes `child` a child of `parent`. Calls must come in ascending order of parent, and then of slot.
    void link(NodeId parent, unsigned slot, NodeId child);

    NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
    const Node& operator[](NodeId node) const { return nodes_[node]; }
    std::span<const NodeId> children(NodeId node) const {
        return std::span(links_).subspan(nodes_[node].first_link, nodes_[node].child_count);
    }
    // Returns kNoNode if the slot is empty.
    NodeId child(NodeId node, unsigned slot) const;
    // Returns the node's splitting plane, if it has one. The child in slot 0 lies in front of it.
    std::optional<Plane> plane(NodeId node) const;

    // Returns the deepest node along the path that exists in this tree, or kNoNode for an empty path.
    NodeId follow(const NodePath& path) const;
    NodePath path_to(NodeId node) const;

private:
    std::vector<Node> nodes_;
    std::vector<Plane> planes_;
    std::vector<NodeId> links_;  // the children's ids; each node's are contiguous
};

}  // namespace cleave
