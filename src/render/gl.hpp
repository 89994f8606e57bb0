// OpenGL 3.3 core through glad 2, or glad 1 where only that is packaged; and handles that free themselves.
#pragma once

#if __has_include(<glad/gl.h>)
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

#include <cstdint>
#include <utility>

namespace cleave {

using GlFunction = void (*)();

// Loads the current context's functions. Throws Error if it is older than 3.3.
void load_gl(GlFunction (*find)(const char*));

enum class GlKind : std::uint8_t { buffer, texture, vertex_array, framebuffer, renderbuffer };

class GlObject {
public:
    explicit GlObject(GlKind kind);
    GlObject(GlObject&& other) noexcept : kind_(other.kind_), id_(std::exchange(other.id_, 0)) {}
    ~GlObject();

    GLuint id() const { return id_; }

private:
    GlKind kind_;
    GLuint id_ = 0;
};

inline void set_enabled(GLenum capability, bool enabled) { (enabled ? glEnable : glDisable)(capability); }

inline GLint gl_limit(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

}  // namespace cleave
