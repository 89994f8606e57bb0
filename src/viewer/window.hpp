#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "render/glfw_window.hpp"

namespace cleave {

// The viewer's window. Sizes are in its own units, of which each may be several pixels.
class Window {
public:
    // With no size, as large as suits the screen and the interface's scale.
    Window(std::optional<glm::ivec2> size, double ui_scale);

    GLFWwindow* handle() const { return window_.handle(); }
    glm::ivec2 pixels() const;
    float pixels_per_unit() const;
    // How much larger than usual the desktop wants things drawn, in units.
    float desktop_scale() const;

    void set_title(const std::string& title);
    void set_clipboard(const std::string& text);

private:
    GlfwWindow window_;
    std::string title_;
};

}  // namespace cleave
