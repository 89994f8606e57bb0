#include "render/program.hpp"

#include <array>

#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"
#include "embedded/embedded.hpp"

namespace cleave {
namespace {

std::string gl_log(GLuint object, PFNGLGETSHADERINFOLOGPROC get) {
    std::array<char, 1024> log{};
    get(object, log.size(), nullptr, log.data());
    return printable(log.data());
}

// Returns what the compiler said.
std::string attach_shader(GLuint program, GLenum stage, const std::string& file, const std::string& defines) {
    const std::string source = "#version 330 core\n" + defines + "#line 1\n" + std::string(embedded_file(file).value());
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    std::string log = gl_log(shader, glGetShaderInfoLog);
    glDeleteShader(shader);
    return log;
}

}  // namespace

Program::Program(const std::string& name, const std::string& defines) : id_(glCreateProgram()) {
    std::string log = attach_shader(id_, GL_VERTEX_SHADER, name + ".vert", defines);
    log += attach_shader(id_, GL_FRAGMENT_SHADER, name + ".frag", defines);
    glLinkProgram(id_);
    GLint linked = 0;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    log += gl_log(id_, glGetProgramInfoLog);
    glDeleteProgram(id_);
    throw Error("the OpenGL driver refuses the " + name + " shader: " + log);
}

}  // namespace cleave
