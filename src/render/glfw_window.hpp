#pragma once

struct GLFWwindow;

namespace cleave {

// GLFW with one window, hidden at first, whose OpenGL 3.3 context is current and loaded.
class GlfwWindow {
public:
    // Throws Error if there is no display or no OpenGL 3.3.
    GlfwWindow();
    GlfwWindow(const GlfwWindow&) = delete;
    ~GlfwWindow();

    GLFWwindow* handle() const { return window_; }

private:
    GLFWwindow* window_ = nullptr;
};

}  // namespace cleave
