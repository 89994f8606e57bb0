#include "render/gl.hpp"

#include <fmt/format.h>

#include "cleave/support/error.hpp"

namespace cleave {

#ifdef __EMSCRIPTEN__
// Browsers do not wait in glFinish, but must before they can give a pixel.
void wait_for_gl() {
    std::uint32_t pixel = 0;
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
}
#else
void wait_for_gl() { glFinish(); }

void load_gl(GlFunction (*find)(const char*)) {
#if __has_include(<glad/gl.h>)
    gladLoadGL(find);
#else
    static GlFunction (*finder)(const char*);
    finder = find;
    gladLoadGLLoader([](const char* name) { return reinterpret_cast<void*>(finder(name)); });
#endif
    if (GLAD_GL_VERSION_3_3 == 0) throw Error(kNoOpenGl);
}
#endif

void throw_if_gl_failed() {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return;
    // A driver may have recorded several errors, and those left over would fail the next attempt. A lost context
    // reports one for ever, so the loop is bounded.
    for (int i = 0; i < 8 && glGetError() != GL_NO_ERROR; ++i) {
    }
    if (error == GL_OUT_OF_MEMORY) throw Error("the OpenGL driver is out of memory");
    throw Error(fmt::format(
        "the model, its tree or the picture is too large for this OpenGL driver, which reports error {:#x}", error));
}

GlObject::GlObject(GlKind kind) : kind_(kind) {
    switch (kind) {
        case GlKind::buffer: glGenBuffers(1, &id_); break;
        case GlKind::texture: glGenTextures(1, &id_); break;
        case GlKind::vertex_array: glGenVertexArrays(1, &id_); break;
        case GlKind::framebuffer: glGenFramebuffers(1, &id_); break;
        case GlKind::renderbuffer: glGenRenderbuffers(1, &id_); break;
    }
}

GlObject::~GlObject() {
    switch (kind_) {
        case GlKind::buffer: glDeleteBuffers(1, &id_); break;
        case GlKind::texture: glDeleteTextures(1, &id_); break;
        case GlKind::vertex_array: glDeleteVertexArrays(1, &id_); break;
        case GlKind::framebuffer: glDeleteFramebuffers(1, &id_); break;
        case GlKind::renderbuffer: glDeleteRenderbuffers(1, &id_); break;
    }
}

}  // namespace cleave
