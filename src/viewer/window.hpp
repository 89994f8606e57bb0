#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "render/glfw_window.hpp"

namespace cleave {

// The viewer's window. Sizes are in screen coordinates ("units"), each of which may span several pixels.
class Window {
public:
    // If no size is given, one is chosen to suit the screen and the interface's scale.
    Window(std::optional<glm::ivec2> size, double ui_scale);

    GLFWwindow* handle() const { return window_.handle(); }
    glm::ivec2 pixels() const;
    bool minimised() const;
    float pixels_per_unit() const;
    // The desktop's content scale, apart from what pixels_per_unit() already covers.
    float desktop_scale() const;

    void show();
    void set_title(const std::string& title);
    // Shows what has been drawn, at most once for each refresh of the display.
    void swap_buffers();

private:
    bool units_are_pixels() const;

    GlfwWindow window_;
    std::optional<double> fits_ui_scale_;  // set if show() is to choose the size again
    std::string title_;
    double swapped_at_ = 0;
};

}  // namespace cleave
