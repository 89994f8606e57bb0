// Loads OpenGL 3.3 core with glad 2 (or glad 1, where only that is packaged), and defines RAII handles.
// In a browser, WebGL 2 takes its place and needs no loading.
#pragma once

#if defined(__EMSCRIPTEN__)
#include <GLES3/gl3.h>
#elif __has_include(<glad/gl.h>)
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

#include <cstdint>
#include <utility>
#include <vector>

namespace cleave {

inline constexpr const char* kNoOpenGl = "OpenGL 3.3 is not available; update the graphics driver, or install Mesa";

using GlFunction = void (*)();

// Loads the current context's functions. Throws Error if it is older than 3.3.
void load_gl(GlFunction (*find)(const char*));

// The order of a pixel's bytes in the window.
#ifdef GL_BGRA
inline constexpr GLenum kWindowPixelFormat = GL_BGRA;
#else
inline constexpr GLenum kWindowPixelFormat = GL_RGBA;
#endif

// Returns when the driver has drawn all that it was given. The window's framebuffer must be bound.
void wait_for_gl();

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

// Throws Error if a call since the last check failed, as an upload does when the driver runs out of memory.
void throw_if_gl_failed();

// Leaves the new buffer bound to `target`. Throws Error if the upload fails.
template <class T>
GlObject upload_buffer(GLenum target, const std::vector<T>& values) {
    GlObject buffer(GlKind::buffer);
    glBindBuffer(target, buffer.id());
    glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
    throw_if_gl_failed();
    return buffer;
}

// OpenGL takes an offset into the bound buffer as a pointer.
inline const void* buffer_offset(std::size_t bytes) { return reinterpret_cast<const void*>(bytes); }

// Enables a vertex attribute that reads the bound array buffer. Integers are normalised.
inline void set_vertex_attribute(GLuint location, GLint components, GLenum type, std::size_t stride,
                                 std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                          static_cast<GLsizei>(stride), buffer_offset(offset));
}

inline void set_enabled(GLenum capability, bool enabled) { (enabled ? glEnable : glDisable)(capability); }

// Sets the polygon offset that keeps a surface in front of a coplanar one, while GL_POLYGON_OFFSET_FILL is enabled.
inline void bias_depth_toward_camera() { glPolygonOffset(-0.25F, -4); }

inline GLint gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace cleave
