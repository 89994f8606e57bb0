#include "viewer/window.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <thread>

#include "embedded/embedded.hpp"
#include "image/image.hpp"

namespace cleave {

namespace {

bool on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return false;
#endif
}

// Returns a size in units that suits the interface's scale, and fits on the primary screen. `density` is the pixels per
// unit of the screen that the window is on, which may be another.
glm::ivec2 fitting_size(double scale, std::optional<float> density = {}) {
    const glm::dvec2 roomy = glm::dvec2(1480, 860) * scale;
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return roomy;
    glm::ivec2 room(0);
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
    if (on_wayland()) {
        // There, GLFW gives the whole screen, in pixels, and does not know how much the desktop's panels take.
        constexpr int kPanelAndTitleBar = 64;
        float pixels_per_unit = 1;
        glfwGetMonitorContentScale(monitor, &pixels_per_unit, nullptr);
        if (density && std::ceil(*density) == pixels_per_unit) pixels_per_unit = *density;
        room = glm::ivec2(glm::vec2(room) / pixels_per_unit) - glm::ivec2(0, kPanelAndTitleBar);
    }
    return glm::max(glm::min(roomy, glm::dvec2(room) * 0.95), 1.0);
}

float content_scale(GLFWwindow* window) {
    float scale = 1;
    glfwGetWindowContentScale(window, &scale, nullptr);
    return scale > 0 ? scale : 1;
}

}  // namespace

// Wayland places a window by the size that it was made with. Elsewhere, only a window knows the desktop's scale.
Window::Window(std::optional<glm::ivec2> size, double ui_scale)
    : window_([&] { return size.value_or(fitting_size(ui_scale)); }) {
    const glm::ivec2 wanted = size.value_or(fitting_size(ui_scale * (on_wayland() ? 1 : desktop_scale())));
    glfwSetWindowSize(handle(), wanted.x, wanted.y);
    if (!size && on_wayland()) fits_ui_scale_ = ui_scale;

    if (std::optional<Image> icon = decode_image(embedded_file("icon.png").value())) {
        const GLFWimage image{icon->size.x, icon->size.y, &icon->pixels[0].x};
        glfwSetWindowIcon(handle(), 1, &image);
    }
    // On Wayland, a swap that waits for the display never returns while the window is hidden.
    glfwSwapInterval(on_wayland() ? 0 : 1);
}

void Window::swap_buffers() {
    if (on_wayland()) {
        // The compositor prevents tearing, so this only keeps an animation from drawing frames that nobody sees.
        GLFWmonitor* monitor = glfwGetPrimaryMonitor();
        const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
        const double interval = 1.0 / std::max(mode != nullptr ? mode->refreshRate : 0, 60);
        std::this_thread::sleep_for(std::chrono::duration<double>(swapped_at_ + interval - glfwGetTime()));
        swapped_at_ = glfwGetTime();
    }
    glfwSwapBuffers(handle());
}

glm::ivec2 Window::pixels() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(handle(), &size.x, &size.y);
    return size;
}

bool Window::minimised() const {
    // Some systems say so, some hide the window, and others shrink it to nothing.
    return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE ||
           glfwGetWindowAttrib(handle(), GLFW_VISIBLE) == GLFW_FALSE || pixels().x < 1 || pixels().y < 1;
}

bool Window::units_are_pixels() const {
    glm::ivec2 units(0);
    glfwGetWindowSize(handle(), &units.x, &units.y);
    return units == pixels() && !on_wayland();
}

// At a scale such as 125%, the ratio of the two sizes changes with their rounding, so it is not used.
float Window::pixels_per_unit() const { return units_are_pixels() ? 1 : content_scale(handle()); }

float Window::desktop_scale() const { return units_are_pixels() ? content_scale(handle()) : 1; }

void Window::show() {
    glfwShowWindow(handle());
    // Wayland rounds a screen's scale up to a whole number, and tells the true one only to a window that is shown.
    if (!fits_ui_scale_ || pixels_per_unit() == 1) return;
    const glm::ivec2 wanted = fitting_size(*fits_ui_scale_, pixels_per_unit());
    glfwSetWindowSize(handle(), wanted.x, wanted.y);
}

void Window::set_title(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(handle(), title.c_str());
}

}  // namespace cleave
