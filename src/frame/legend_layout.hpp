#pragma once

#include "frame/drawing.hpp"
#include "frame/frame.hpp"

namespace cleave {

struct LaidOutLegend {
    glm::vec2 size;
    std::vector<Drawing::Shape> shapes;
};

// Lays one legend out in rows no wider than `room`.
LaidOutLegend lay_out_legend(const Legend& legend, glm::vec2 corner, float room, const TextMetrics& metrics,
                             const Palette& palette);

}  // namespace cleave
