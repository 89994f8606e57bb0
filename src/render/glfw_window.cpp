#include "render/glfw_window.hpp"

#include <GLFW/glfw3.h>

#include <cstdlib>
#include <string>

#include "cleave/platform/user.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "render/gl.hpp"

namespace cleave {
namespace {

[[noreturn]] void throw_glfw_error(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = cause != nullptr ? what + " (" + printable(cause) + ")" : what;
    glfwTerminate();
    throw Error(message);
}

}  // namespace

GlfwWindow::GlfwWindow() : GlfwWindow([] { return glm::ivec2(640, 360); }) {}

GlfwWindow::GlfwWindow(const std::function<glm::ivec2()>& size) {
#ifdef GLFW_PLATFORM
    // From 3.4, GLFW tries Wayland first, whose library complains on standard error where there is none.
    if (lacks_wayland_session()) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() == GLFW_FALSE)
        throw_glfw_error("there is no display for a window; the commands in --help need none");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    // macOS offers a core profile only in a forward-compatible context.
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 24);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "cleave");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "cleave");
#ifdef GLFW_WAYLAND_APP_ID
    // The desktop finds the icon by this name, in cleave.desktop.
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "cleave");
#endif
    const glm::ivec2 units = size();
    window_ = glfwCreateWindow(units.x, units.y, "cleave", nullptr, nullptr);
    if (window_ == nullptr) throw_glfw_error(kNoOpenGl);
    glfwMakeContextCurrent(window_);
    load_gl(glfwGetProcAddress);
}

GlfwWindow::~GlfwWindow() { glfwTerminate(); }

}  // namespace cleave
