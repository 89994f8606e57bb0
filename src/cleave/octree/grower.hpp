// Growing a subtree, level by level.
#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "cleave/octree/sorter.hpp"

namespace cleave {

// Thrown out of a hopeful growth.
struct OverBudget {};

// What all who work on one tree share.
struct Growth {
    const OctreeSettings& settings;
    const OctantSorter& sorter;
    Progress& progress;
    // Counts on the whole tree fitting its budget, and throws OverBudget if it does not. Subtrees can then grow apart,
    // each in one thread's cache.
    bool hopeful;
    std::size_t budget;
    std::atomic<std::size_t> bytes;  // that the tree would take, packed, if it stopped here
    std::atomic<float> fraction{0};
};

// A node with its triangles.
struct Sprout {
    Box cell;
    std::span<const TriangleId> ids;  // with kSpareLanes after them
    std::size_t bytes;                // that they take while the node is a leaf
    unsigned depth;
};

// As in an Octree, but numbered from its own root and its own first reference.
struct Subtree {
    std::vector<OctreeNode> nodes;
    std::vector<TriangleId> references;
};

// What a leaf's triangles take, packed. `piece_bytes` counts under Straddle::split alone.
std::size_t bytes_of_leaf(const OctreeSettings& settings, std::size_t triangles, std::size_t piece_bytes);

// A node that has no children yet. Its `stop` is Stop::none if it should have some.
OctreeNode childless_node(const OctreeSettings& settings, unsigned depth, Range references);

// The root must be one that should have children.
Subtree grow_tree(Growth& growth, const Sprout& root);

}  // namespace cleave
