// Puts the references of a subtree that was built level by level into depth-first order.
#pragma once

#include "cleave/octree/build/subtree_builder.hpp"

namespace cleave::octree_detail {

// A subtree that was built as a task of its own, and the leaf that it replaces.
struct DeferredSubtree {
    NodeId node;
    Subtree subtree;
};

// `levels` has a list of triangle ids for each level, starting with that of nodes[0]. In the given nodes,
// references.first is the offset of the node's own triangles: in its level's list for a leaf, and in the next level's
// for an inner node.
Subtree assemble_subtree(std::vector<OctreeNode> nodes, std::span<const TriangleId* const> levels,
                         std::span<const DeferredSubtree> deferred);

}  // namespace cleave::octree_detail
