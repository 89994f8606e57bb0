// What is drawn over a painting: its wrong pixels, and the polygon that was painted last.
#pragma once

#include <span>

#include "frame/frame.hpp"
#include "paint/judge.hpp"

namespace cleave {

struct Hatching {
    Image marks;
    std::size_t covered = 0;  // how many of its pixels show the model
};

// Marks the wrong pixels in the middle `pane_width` columns of a verdict of that size.
Hatching hatch_verdict(const Verdict& verdict, glm::ivec2 size, int pane_width, bool blended, Theme theme);
Legend hatching_legend(Theme theme);

// Outlines a polygon, which so keeps its own colour. A dot helps to find one among thousands.
SketchLayer step_marks(const Surface& surface, std::span<const TriangleId> triangles, bool with_dot, Theme theme);

}  // namespace cleave
