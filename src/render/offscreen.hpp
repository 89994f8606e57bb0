#pragma once

#include <memory>

namespace cleave {

// Makes an OpenGL 3.3 context current without showing a window. It uses EGL, which needs no display, or else a hidden
// window.
class OffscreenContext {
public:
    // Throws Error if neither is available.
    OffscreenContext();

private:
    std::shared_ptr<void> context_;
};

}  // namespace cleave
