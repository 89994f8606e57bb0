#pragma once

#include "viewer/camera_rig.hpp"
#include "viewer/workspaces/workspace_ui.hpp"

namespace cleave {

// The mouse over the picture. Call it within a window that covers `rect`.
class PictureArea {
public:
    void handle_mouse(App& app, ui::Rect rect);

private:
    std::size_t pane_ = 0;  // where the drag began
    ui::Vec pressed_at_{0};
    ImGuiMouseButton button_ = ImGuiMouseButton_Left;
    bool dragged_ = false;
};

// The titles, labels and legends of the frame on show.
void draw_overlays(App& app, ui::Rect rect);

}  // namespace cleave
