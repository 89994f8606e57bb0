// Chooses which nodes of a binary tree become the nodes of a tree with up to eight children each.
#pragma once

#include <array>
#include <span>

#include "cleave/bvh/bvh.hpp"
#include "cleave/support/buffer.hpp"

namespace cleave {

// A ray enters a node with a probability that is proportional to its surface area, so this finds the choice with the
// least total area. It is the dynamic programme of Ylitie, Karras and Laine, "Efficient incoherent ray traversal on
// GPUs through compressed wide BVHs", 2017, with the leaves held fixed.
class Collapse {
public:
    // Descendants of one node, in the order of their references.
    struct Children {
        std::array<NodeId, 8> ids;
        unsigned count = 0;

        const NodeId* begin() const { return ids.data(); }
        const NodeId* end() const { return ids.data() + count; }
    };

    // The nodes must outlive this. There must be at least one.
    explicit Collapse(std::span<const BvhNode> nodes);

    // The children, in the wide tree, of the root or of an inner node that an earlier call returned.
    Children children_of(NodeId node) const;

private:
    // Item i is the least area of the wide nodes in a subtree, if the wide node above gives it up to i + 1 lanes.
    using Areas = std::array<float, 8>;

    const Areas& areas_of(NodeId node) const;
    void share_lanes(NodeId node, unsigned lanes, Children& children) const;

    std::span<const BvhNode> nodes_;
    Buffer<Areas> areas_;  // for each inner node, at half of its first child's id
};

}  // namespace cleave
