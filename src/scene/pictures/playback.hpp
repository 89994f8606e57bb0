// A tree's build, a step at a time.
#pragma once

#include <string>

#include "scene/frame.hpp"
#include "scene/tree.hpp"

namespace cleave {

// For an octree, a step for each triangle and then one for each level that is shaken. For a BSP, one for each node.
std::uint32_t playback_length(const Tree& tree);

// When each node's turn comes.
struct Schedule {
    Shared<Tree> tree;
    std::vector<std::uint32_t> subdivided;  // the step at which it is; 0 for never
    std::vector<std::uint32_t> filled;      // the step at which an octree's cell gets its first triangle
};

Schedule schedule_build(const Shared<Tree>& tree, Progress& progress);

struct Moment {
    Shared<Tree> tree;
    std::uint32_t step = 0;
    std::string caption;
    Sketch cells;
    std::vector<Colour> piece_colours;  // of a BSP: one for each part that is still to be split
};

Moment moment_of(const Shared<Schedule>& schedule, const std::uint32_t& step, const Theme& theme, Progress& progress);

}  // namespace cleave
