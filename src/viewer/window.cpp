#include "viewer/window.hpp"

#include <GLFW/glfw3.h>

#include <glm/common.hpp>

#include "embedded/embedded.hpp"
#include "image/image.hpp"

namespace cleave {

Window::Window(std::optional<glm::ivec2> size, double ui_scale) {
    glm::ivec2 corner(0);
    glm::ivec2 room(1 << 14);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &room.x, &room.y);
    const glm::dvec2 roomy = glm::dvec2(1480, 860) * (desktop_scale() * ui_scale);
    const glm::ivec2 wanted = size.value_or(glm::ivec2(glm::min(roomy, glm::dvec2(room) * 0.95)));
    glfwSetWindowSize(handle(), std::max(wanted.x, 1), std::max(wanted.y, 1));

    if (std::optional<Image> icon = decode_image(embedded_file("icon.png").value())) {
        const GLFWimage image{icon->size.x, icon->size.y, &icon->pixels[0].x};
        glfwSetWindowIcon(handle(), 1, &image);
    }
    glfwSwapInterval(1);
}

glm::ivec2 Window::pixels() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(handle(), &size.x, &size.y);
    return size;
}

float Window::pixels_per_unit() const {
    int width = 0;
    glfwGetWindowSize(handle(), &width, nullptr);
    return width > 0 && pixels().x > 0 ? static_cast<float>(pixels().x) / static_cast<float>(width) : 1;
}

float Window::desktop_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return scale > 0 ? scale / pixels_per_unit() : 1;
}

void Window::set_title(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(handle(), title.c_str());
}

void Window::set_clipboard(const std::string& text) { glfwSetClipboardString(handle(), text.c_str()); }

}  // namespace cleave
