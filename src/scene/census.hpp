// Figures that explain a tree, beyond its statistics.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cleave/geometry/camera.hpp"
#include "scene/tree.hpp"

namespace cleave {

// The leaves whose value lies in `range`, both ends included.
struct Bin {
    glm::ivec2 range;
    std::size_t leaves = 0;
};

struct Census {
    Shared<Tree> tree;  // its outline is ready
    std::vector<Bin> by_depth;
    std::vector<Bin> by_count;  // each bin twice as wide as the one before
    NodeId fullest_leaf = 0;
    std::array<std::size_t, 5> leaves_by_stop{};

    // Which limit stopped the tree, in one sentence.
    std::string limit_text() const;
};

Census take_census(const Shared<Tree>& tree, Progress& progress);

// The mesh's triangles, each counted once.
struct CullTally {
    std::size_t nodes_tested = 0;
    std::size_t nodes_visible = 0;
    std::size_t drawn = 0;
    std::size_t skipped = 0;
    std::size_t needless = 0;  // drawn, but outside the frustum
};

CullTally tally_culling(const Shared<Tree>& tree, const Camera& camera, Progress& progress);

// The objects that have triangles in or under a node, most first.
struct ObjectShare {
    std::uint32_t object;
    std::size_t triangles;
};

std::vector<ObjectShare> objects_under(const Shared<Tree>& tree, const NodeId& node, Progress& progress);

// "top left front" by the up axis, or "front" and "back" in a BSP.
std::string child_name(const Tree& tree, unsigned number, UpAxis up);

// Why the node was, or was not, subdivided.
std::string stop_text(const Tree& tree, NodeId node);

}  // namespace cleave
