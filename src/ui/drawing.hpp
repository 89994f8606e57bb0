// Draws a Drawing with ImGui.
#pragma once

#include "frame/drawing.hpp"
#include "ui/widgets.hpp"

namespace cleave::ui {

TextMetrics text_metrics();

// Adds the shapes to the current window, with the drawing's origin at `origin`.
void draw(const Drawing& drawing, Vec origin);

}  // namespace cleave::ui
