#include "render/glfw_window.hpp"

#include <GLFW/glfw3.h>

#include <cstdlib>
#include <string>

#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"
#include "render/gl.hpp"

namespace cleave {
namespace {

[[noreturn]] void give_up_on_glfw(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = cause != nullptr ? what + " (" + printable(cause) + ")" : what;
    glfwTerminate();
    throw Error(message);
}

}  // namespace

GlfwWindow::GlfwWindow() {
#if defined(__linux__) && defined(GLFW_PLATFORM)
    // From 3.4, GLFW tries Wayland first, whose library complains on standard error where there is none.
    if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() == GLFW_FALSE) give_up_on_glfw("there is no display for a window; the commands in --help need none");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    // macOS offers a core profile only so.
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "cleave");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "cleave");
    window_ = glfwCreateWindow(640, 360, "cleave", nullptr, nullptr);
    if (window_ == nullptr) give_up_on_glfw("OpenGL 3.3 is not available; update the graphics driver, or install Mesa");
    glfwMakeContextCurrent(window_);
    load_gl(glfwGetProcAddress);
}

GlfwWindow::~GlfwWindow() { glfwTerminate(); }

}  // namespace cleave
