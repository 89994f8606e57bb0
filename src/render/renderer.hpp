#pragma once

#include <memory>

#include "frame/frame.hpp"

namespace cleave {

// Draws Frames with what OpenGL 3.3 and WebGL 2 have in common. A context must be current throughout its lifetime.
//
// `pixel_scale` widens lines for high-DPI screens. Drawing throws Error if the picture or the model exceeds the
// driver's limits or memory. Nothing of a failed upload is kept, so the same call may be tried again.
class Renderer {
public:
    Renderer();
    ~Renderer();

    // Draws the full picture into an offscreen framebuffer, which keeps it until the next one is complete.
    void draw(const Frame& frame, float pixel_scale = 1);
    // Draws one slice of the full picture: `work` units, after the `done` that earlier calls for this frame drew. A
    // unit is about one small triangle. Returns true if the picture is complete.
    bool draw_slice(const Frame& frame, float pixel_scale, std::uint64_t done, std::uint64_t work);

    // Blits the full picture to the window, with its bottom left corner at `corner`.
    void show(glm::ivec2 corner) const;
    Image picture() const;
    // Draws the full picture and returns it. If the frame has no background it has alpha, which is not premultiplied.
    Image capture(const Frame& frame, float pixel_scale);

    // These draw straight into the bound framebuffer, with the picture's bottom left corner at `corner`. A draft is a
    // cheaper picture, with no multisampling and plain lines. It needs its background and a clear depth buffer.
    void draw_background(const Frame& frame, glm::ivec2 corner);
    void draw_draft(const Frame& frame, float pixel_scale, glm::ivec2 corner);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

// Reads a rectangle of the framebuffer that is bound for reading.
Image read_pixels(glm::ivec2 corner, glm::ivec2 size);

}  // namespace cleave
