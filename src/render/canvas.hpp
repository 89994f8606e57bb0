#pragma once

#include <glm/vec2.hpp>

#include "cleave/support/error.hpp"
#include "render/gl.hpp"

namespace cleave {

// A framebuffer with its attachments.
class Canvas {
public:
    Canvas(glm::ivec2 size, int samples, bool with_depth) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
        attach(colour_, GL_COLOR_ATTACHMENT0, GL_RGBA8, size, samples);
        if (with_depth) attach(depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size, samples);
        throw_if_gl_failed();
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            throw Error("the picture is too large for this OpenGL driver; try a smaller --size");
        }
    }

    void bind(GLenum target) const { glBindFramebuffer(target, framebuffer_.id()); }

private:
    static void attach(const GlObject& buffer, GLenum attachment, GLenum format, glm::ivec2 size, int samples) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
    }

    GlObject framebuffer_{GlKind::framebuffer};
    GlObject colour_{GlKind::renderbuffer};
    GlObject depth_{GlKind::renderbuffer};
};

}  // namespace cleave
