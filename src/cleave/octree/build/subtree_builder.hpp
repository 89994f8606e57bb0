// Builds an octree's nodes from the top down, one level at a time.
#pragma once

#include <span>
#include <vector>

#include "cleave/octree/build/classifier.hpp"
#include "cleave/support/memory_budget.hpp"

namespace cleave::octree_detail {

// What all the tasks of one pass share.
struct BuildContext {
    const OctreeSettings& settings;
    const OctantClassifier& classifier;
    MemoryBudget& budget;  // counts what the tree and its packed form would take if the build stopped now
};

// The root of a subtree that is still to be built.
struct WorkItem {
    Box cell;
    std::span<const TriangleId> ids;  // its triangles, followed by kSpareLanes of padding
    std::size_t leaf_bytes;           // what the budget has been charged for it as a leaf
    unsigned depth;
};

// Laid out as in an Octree, but nodes and references are both numbered from the subtree's own first.
struct Subtree {
    std::vector<OctreeNode> nodes;
    std::vector<TriangleId> references;
};

// The size of a leaf's references and packed triangles. `piece_bytes` is used only under Straddle::split.
std::size_t bytes_of_leaf(const OctreeSettings& settings, std::size_t triangles, std::size_t piece_bytes);

// Makes a leaf. Its `stop` is Stop::none if it should be subdivided.
OctreeNode make_leaf(const OctreeSettings& settings, unsigned depth, Range references);

// The root must be a node that should be subdivided.
Subtree build_nodes(const BuildContext& context, const WorkItem& root, Progress& progress);

}  // namespace cleave::octree_detail
