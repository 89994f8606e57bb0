#include <GLFW/glfw3.h>
#include <emscripten/html5_webgl.h>

#include "cleave/support/error.hpp"
#include "render/glfw_window.hpp"

namespace cleave {

// The page has already given the canvas its WebGL 2 context, and this adopts it.
GlfwWindow::GlfwWindow() : window_(glfwGetCurrentContext()) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#canvas", &attributes);
    if (context == 0) throw Error("WebGL 2 is not available");
    emscripten_webgl_make_context_current(context);
}

GlfwWindow::~GlfwWindow() { emscripten_webgl_destroy_context(emscripten_webgl_get_current_context()); }

}  // namespace cleave
