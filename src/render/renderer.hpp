#pragma once

#include <memory>

#include "scene/frame.hpp"

namespace cleave {

// Draws frames into a picture of its own, which stays until the next. It needs a current OpenGL context all its life.
class Renderer {
public:
    Renderer();
    ~Renderer();

    // `pixel_scale` widens lines, for dense screens. Throws Error if the driver cannot hold the picture or the model.
    void draw(const Frame& frame, float pixel_scale = 1);

    // Copies the picture into the window, with its bottom left corner there.
    void show(glm::ivec2 corner) const;
    Image picture() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

// Part of the framebuffer that is bound for reading.
Image read_pixels(glm::ivec2 corner, glm::ivec2 size);

}  // namespace cleave
