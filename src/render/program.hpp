#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <span>
#include <string>

#include "render/gl.hpp"

namespace cleave {

// The program linked from shaders/NAME.vert and shaders/NAME.frag. Call use() before setting a uniform.
class Program {
public:
    // Both shaders begin with `preamble`.
    Program(const std::string& name, const std::string& preamble);
    Program(const Program&) = delete;
    ~Program() { glDeleteProgram(id_); }

    void use() const { glUseProgram(id_); }

    void set(const char* name, bool value) const { glUniform1i(location(name), value ? 1 : 0); }
    void set(const char* name, int value) const { glUniform1i(location(name), value); }
    void set(const char* name, float value) const { glUniform1f(location(name), value); }
    void set(const char* name, glm::vec2 value) const { glUniform2fv(location(name), 1, &value.x); }
    void set(const char* name, glm::vec3 value) const { glUniform3fv(location(name), 1, &value.x); }
    void set(const char* name, glm::vec4 value) const { glUniform4fv(location(name), 1, &value.x); }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* name, std::span<const glm::vec3> values) const {
        glUniform3fv(location(name), static_cast<GLsizei>(values.size()), &values[0].x);
    }

private:
    GLint location(const char* name) const { return glGetUniformLocation(id_, name); }

    GLuint id_;
};

// One pair of shaders, compiled when first needed for each combination of features.
class ProgramVariants {
public:
    struct Feature {
        std::string_view macro;
        bool defined;
    };

    explicit ProgramVariants(std::string name, std::string constants = "")
        : name_(std::move(name)), constants_(std::move(constants)) {}

    const Program& use(std::initializer_list<Feature> features);

private:
    std::string name_;
    std::string constants_;
    std::map<std::string, Program> programs_;  // by their macros
};

}  // namespace cleave
