// Divides space into view cells, by what a first batch of rays sees.
#pragma once

#include "cleave/visibility/bake/scene.hpp"

namespace cleave {

struct ViewTree {
    static constexpr std::size_t kEyesPerCell = 32;

    struct Cell {
        float size;                                // the longest side of its open space
        std::array<glm::vec3, kEyesPerCell> eyes;  // points of that space
    };

    // Children come after their parent, and a subtree's nodes lie together. They have no codes yet.
    std::vector<ViewNode> nodes;
    // For each node:
    std::vector<NodeId> parents;
    std::vector<float> weights;          // the chance that the camera is in it
    std::vector<std::uint32_t> cell_of;  // if it is a cell, its place in `cells`

    std::vector<Cell> cells;
    bool limited = false;  // it stopped for lack of memory
};

struct ViewTreeLimits {
    std::size_t rays;
    std::size_t cells;  // there are no more voids than this, either
    std::size_t bytes;  // for the rays, and the lists of them
};

// The memory that a ray takes, with room for its place in several cells' lists.
inline constexpr std::size_t kBytesPerPilotRay = 320;

ViewTree build_view_tree(const BakeScene& scene, const ViewTreeLimits& limits, Progress& progress);

}  // namespace cleave
