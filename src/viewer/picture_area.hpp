#pragma once

#include "ui/widgets.hpp"

namespace cleave {

class App;

// Handles mouse input over the picture. Call handle_mouse() within an ImGui window that covers `rect`.
class PictureArea {
public:
    void handle_mouse(App& app, ui::Rect rect);

private:
    std::size_t pane_ = 0;  // where the drag began
    ui::Vec pressed_at_{0};
    ImGuiMouseButton button_ = ImGuiMouseButton_Left;
    bool dragged_ = false;
};

}  // namespace cleave
