#pragma once

#include <functional>
#include <string>

#include "frame/frame.hpp"
#include "render/gl.hpp"

namespace cleave {

// What stays the same in the window while the model moves: the panels and the picture's background. Drawing those
// takes a software renderer as long as a small model does, and copying them takes a twentieth of that.
class Backdrop {
public:
    // All that its pixels depend on.
    struct Contents {
        glm::ivec2 window_size{0};
        glm::ivec2 picture_corner{0};
        Frame empty_frame;
        std::string panels;

        bool operator==(const Contents&) const = default;
    };

    // Fills the window: from a copy if there is one with these contents, and otherwise by calling `draw`.
    // Throws Error if making the copy fails, after the window has been filled.
    void show(Contents contents, const std::function<void()>& draw);

private:
    void make_copy();
    void blit(GLuint from, GLuint to) const;

    Contents contents_;
    bool copied_ = false;
    GlObject texture_{GlKind::texture};
    GlObject framebuffer_{GlKind::framebuffer};
};

}  // namespace cleave
