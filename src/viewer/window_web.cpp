// The window is a canvas that fills the page. The browser chooses its size, and shows what has been drawn.
#include <GLFW/glfw3.h>
#include <emscripten/emscripten.h>

#include "viewer/window.hpp"

namespace cleave {

Window::Window(std::optional<glm::ivec2> /*size*/, double /*ui_scale*/) {}

glm::ivec2 Window::pixels() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(handle(), &size.x, &size.y);
    return size;
}

float Window::pixels_per_unit() const { return 1; }

float Window::desktop_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return scale;
}

void Window::set_title(const std::string& title) { emscripten_set_window_title(title.c_str()); }

// A hidden page gets no ticks.
bool Window::minimised() const { return false; }
void Window::show() {}
void Window::swap_buffers() {}

}  // namespace cleave
