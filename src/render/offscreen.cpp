#include "render/offscreen.hpp"

#include <array>
#include <vector>

#include "cleave/support/error.hpp"
#include "render/gl.hpp"
#include "render/glfw_window.hpp"

#ifdef CLEAVE_HAS_EGL
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif

namespace cleave {
namespace {

#ifdef CLEAVE_HAS_EGL
std::shared_ptr<void> egl_context_on(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return nullptr;
    std::shared_ptr<void> owner(display, [](EGLDisplay opened) {
        eglMakeCurrent(opened, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglTerminate(opened);
    });
    constexpr std::array<EGLint, 7> kVersion{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion.data());
    if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
        return nullptr;
    }
    load_gl(eglGetProcAddress);
    return owner;
}

std::shared_ptr<void> egl_context() {
    if (auto context = egl_context_on(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)))
        return context;
    // Some drivers lack the surfaceless platform and offer only the device platform.
    const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLint count = 0;
    if (list == nullptr || list(0, nullptr, &count) == EGL_FALSE) return nullptr;
    std::vector<EGLDeviceEXT> devices(count);
    if (count == 0 || list(count, devices.data(), &count) == EGL_FALSE) return nullptr;
    // A device may be closed to this user, or too old, while a later one works.
    for (EGLDeviceEXT device : devices) {
        if (auto context = egl_context_on(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr)))
            return context;
    }
    return nullptr;
}
#else
std::shared_ptr<void> egl_context() { return nullptr; }
#endif

}  // namespace

OffscreenContext::OffscreenContext() : context_(egl_context()) {
    try {
        if (!context_) context_ = std::make_shared<GlfwWindow>();
    } catch (const Error&) {
        throw Error("OpenGL 3.3 is not available, through EGL or a hidden window; install Mesa's EGL, or a driver");
    }
}

}  // namespace cleave
