#pragma once

#include "ui/widgets.hpp"

namespace cleave {

class App;

// Draws the titles, labels, axes and legends of the current frame.
void draw_overlays(App& app, ui::Rect rect);

}  // namespace cleave
