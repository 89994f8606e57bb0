#pragma once

#include "viewer/ui/widgets.hpp"

namespace cleave {

struct App;

// Draws the bars and the workspace's panels, and returns what is left for the picture.
ui::Rect draw_panels(App& app);

}  // namespace cleave
