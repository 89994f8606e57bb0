#pragma once

#include <functional>
#include <glm/vec2.hpp>

struct GLFWwindow;

namespace cleave {

// GLFW with one window, hidden at first, whose OpenGL 3.3 context is current and loaded.
class GlfwWindow {
public:
    // Both throw Error if there is no display or no OpenGL 3.3. `size` is called once GLFW knows the screens.
    GlfwWindow();
    explicit GlfwWindow(const std::function<glm::ivec2()>& size);
    GlfwWindow(const GlfwWindow&) = delete;
    ~GlfwWindow();

    GLFWwindow* handle() const { return window_; }

private:
    GLFWwindow* window_ = nullptr;
};

}  // namespace cleave
