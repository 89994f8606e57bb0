// A tree's build, shown a step at a time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frame/frame.hpp"

namespace cleave {

struct PlaybackLength {
    std::uint32_t steps = 0;
    std::uint32_t slow_from = 0;  // steps from this one on make large changes, so they are played slowly
};

// The state of the build after some number of steps.
struct BuildStep {
    std::string caption;
    Sketch cells;
    std::vector<Legend> legends;

    // An incremental build reports how many triangles it has inserted so far, and whether this step inserted one.
    std::optional<std::uint32_t> triangles_added;
    bool adds_triangle = false;
    // A top-down build instead gives a colour for each triangle of the tree's surface.
    std::vector<Colour> colours;
};

class Playback {
public:
    virtual ~Playback() = default;
    // `step` runs from 0 to the tree's playback_length().steps.
    virtual BuildStep after(std::uint32_t step, const Palette& palette) const = 0;
};

}  // namespace cleave
