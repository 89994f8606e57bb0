#include "viewer/backdrop.hpp"

namespace cleave {

void Backdrop::show(Contents contents, const std::function<void()>& draw) {
    const bool same = contents == contents_;
    if (same && copied_) return blit(framebuffer_.id(), 0);
    copied_ = false;
    contents_ = std::move(contents);
    draw();
    // A panel whose slider is being dragged changes in every frame, and is never worth copying.
    if (same) make_copy();
}

// Mesa copies with memcpy only between pictures whose bytes are laid out alike, and with a shader otherwise. So the
// copy has the window's layout: on a desktop blue first, and upside down.
void Backdrop::make_copy() {
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, contents_.window_size.x, contents_.window_size.y, 0, kWindowPixelFormat,
                 GL_UNSIGNED_BYTE, nullptr);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);
    blit(0, framebuffer_.id());
    throw_if_gl_failed();
    copied_ = true;
}

void Backdrop::blit(GLuint from, GLuint to) const {
    const glm::ivec2 size = contents_.window_size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, size.y, size.x, 0, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace cleave
