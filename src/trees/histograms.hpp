// Histograms of a tree's leaves, and a breakdown of a node's triangles by object.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "report/histogram.hpp"
#include "trees/tree.hpp"

namespace cleave {

struct Histograms {
    Shared<Tree> tree;
    std::vector<Bin> by_depth;
    std::vector<Bin> by_count;  // by triangle count; each bin is twice as wide as the one before
    NodeId fullest_leaf = 0;
    std::array<std::size_t, 5> leaves_by_stop{};  // indexed by Stop

    // Returns one sentence that says which limit stopped the tree.
    std::string limit_text() const;
};

Histograms count_leaves(const Shared<Tree>& tree, Progress& progress);

struct ObjectShare {
    std::uint32_t object;
    std::size_t triangles;
};

// Returns the objects that have triangles in the node's subtree, sorted by triangle count, largest first.
std::vector<ObjectShare> objects_under(const Shared<Tree>& tree, const NodeId& node, Progress& progress);

}  // namespace cleave
