#pragma once

#include <optional>

#include "ui/widgets.hpp"

namespace cleave {

class App;

struct FreeArea {
    ui::Rect picture;
    std::optional<ui::Rect> results;  // within the picture, under Culling's camera
};

// Draws the bars and the workspace's panels, and returns the area that remains.
FreeArea draw_panels(App& app);

// Draws the results that lie within the picture. Call it in the ImGui window that covers the picture.
void draw_inset_results(App& app, ui::Rect rect);

}  // namespace cleave
