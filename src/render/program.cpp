#include "render/program.hpp"

#include <array>

#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "embedded/embedded.hpp"

namespace cleave {
namespace {

std::string gl_log(GLuint object, PFNGLGETSHADERINFOLOGPROC get) {
    std::array<char, 1024> log{};
    get(object, log.size(), nullptr, log.data());
    return printable(log.data());
}

// The shaders are written in what GLSL 3.30 and GLSL ES 3.00 have in common.
std::string shader_version() {
    const std::string_view version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    if (!version.starts_with("OpenGL ES")) return "#version 330 core\n";
    return "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2DArray;\n";
}

// Returns the compiler's log.
std::string attach_shader(GLuint program, GLenum stage, const std::string& file, const std::string& preamble) {
    const std::string source = shader_version() + preamble + "#line 1\n" + std::string(embedded_file(file).value());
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

Program::Program(const std::string& name, const std::string& preamble) : id_(glCreateProgram()) {
    std::string log = attach_shader(id_, GL_VERTEX_SHADER, name + ".vert", preamble);
    log += attach_shader(id_, GL_FRAGMENT_SHADER, name + ".frag", preamble);
    glLinkProgram(id_);
    GLint linked = 0;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    log += gl_log(id_, glGetProgramInfoLog);
    glDeleteProgram(id_);
    throw Error("the OpenGL driver refuses the " + name + " shader: " + log);
}

const Program& ProgramVariants::use(std::initializer_list<Feature> features) {
    std::string macros;
    for (const Feature& feature : features) {
        if (feature.defined) macros.append("#define ").append(feature.macro).append("\n");
    }
    const Program& program = programs_.try_emplace(macros, name_, macros + constants_).first->second;
    program.use();
    return program;
}

}  // namespace cleave
