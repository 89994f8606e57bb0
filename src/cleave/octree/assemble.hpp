// Laying what was grown out depth first.
#pragma once

#include "cleave/octree/grower.hpp"

namespace cleave {

// A subtree that was grown apart, and the node that is its root.
struct Graft {
    NodeId node;
    Subtree subtree;
};

// In the given nodes, references.first tells where a node's own triangles lie: in the list of its level, counted from
// the first node's, or of the next level if it has children.
Subtree assemble_subtree(std::vector<OctreeNode> nodes, std::span<const TriangleId* const> levels,
                         std::span<const Graft> grafts);

}  // namespace cleave
