#pragma once

#include <memory>

namespace cleave {

// A current OpenGL 3.3 context that shows nothing: from EGL, which needs no display, or else a hidden window.
class OffscreenContext {
public:
    // Throws Error if neither can be had.
    OffscreenContext();

private:
    std::shared_ptr<void> context_;
};

}  // namespace cleave
