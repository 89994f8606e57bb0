#include "render/gl.hpp"

#include "cleave/support/error.hpp"

namespace cleave {

void load_gl(GlFunction (*find)(const char*)) {
#if __has_include(<glad/gl.h>)
    gladLoadGL(find);
#else
    static GlFunction (*finder)(const char*);
    finder = find;
    gladLoadGLLoader([](const char* name) { return reinterpret_cast<void*>(finder(name)); });
#endif
    if (GLAD_GL_VERSION_3_3 == 0)
        throw Error("OpenGL 3.3 is not available; update the graphics driver, or install Mesa");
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
