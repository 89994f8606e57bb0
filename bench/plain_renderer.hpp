// The yardstick for a frame's cost. It draws as a tutorial would: indexed triangles with flat shading, then each
// distinct cell edge as a GL line, with no multisampling.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>

#include "frame/frame.hpp"
#include "render/gl.hpp"

namespace cleave::bench {

class PlainRenderer {
public:
    PlainRenderer(const Mesh& mesh, const Sketch& cells)
        : model_(mesh.positions, mesh.triangles,
                 "vec4(vec3(0.2 + 0.7 * abs(normalize(cross(dFdx(position), dFdy(position))).y)), 1)"),
          cells_(edges_of(cells)) {}

    // Draws into the bound framebuffer, which must have been cleared.
    void draw(const Pane& pane) const {
        glViewport(0, 0, pane.size.x, pane.size.y);
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LESS);
        const glm::mat4 matrix(pane.camera.view_projection());
        model_.draw(GL_TRIANGLES, matrix);
        cells_.draw(GL_LINES, matrix);
    }

private:
    class Shape {
    public:
        template <class Indices>
        Shape(const std::vector<glm::vec3>& points, const std::vector<Indices>& indices, const std::string& colour)
            : count_(static_cast<GLsizei>(indices.size()) * Indices::length()) {
            glBindVertexArray(array_.id());
            buffers_.push_back(upload_buffer(GL_ELEMENT_ARRAY_BUFFER, indices));
            buffers_.push_back(upload_buffer(GL_ARRAY_BUFFER, points));
            set_vertex_attribute(0, 3, GL_FLOAT, 0, 0);
            attach(GL_VERTEX_SHADER,
                   "layout(location = 0) in vec3 point; uniform mat4 matrix; out vec3 position;"
                   "void main() { position = point; gl_Position = matrix * vec4(point, 1); }");
            attach(GL_FRAGMENT_SHADER, "in vec3 position; out vec4 result; void main() { result = " + colour + "; }");
            glLinkProgram(program_);
        }

        void draw(GLenum mode, const glm::mat4& matrix) const {
            glUseProgram(program_);
            glUniformMatrix4fv(glGetUniformLocation(program_, "matrix"), 1, GL_FALSE, &matrix[0].x);
            glBindVertexArray(array_.id());
            glDrawElements(mode, count_, GL_UNSIGNED_INT, nullptr);
            throw_if_gl_failed();
        }

    private:
        void attach(GLenum stage, const std::string& source) const {
            const GLuint shader = glCreateShader(stage);
            const std::array parts{"#version 330 core\n", source.c_str()};
            glShaderSource(shader, 2, parts.data(), nullptr);
            glCompileShader(shader);
            glAttachShader(program_, shader);
        }

        GlObject array_{GlKind::vertex_array};
        std::vector<GlObject> buffers_;
        GLuint program_ = glCreateProgram();  // freed with the context
        GLsizei count_;
    };

    static Shape edges_of(const Sketch& cells) {
        std::vector<glm::vec3> points;
        std::map<std::array<float, 3>, unsigned> numbers;
        const auto number_of = [&](glm::vec3 point) {
            const auto [found, added] =
                numbers.try_emplace({point.x, point.y, point.z}, static_cast<unsigned>(points.size()));
            if (added) points.push_back(point);
            return found->second;
        };
        std::set<std::array<unsigned, 2>> seen;
        std::vector<glm::uvec2> edges;
        for (const Stroke& box : cells.boxes) {
            for (const auto& [from, to] : box_edges({box.from, box.to})) {
                const std::array ends{number_of(from), number_of(to)};
                if (seen.insert(ends).second) edges.emplace_back(ends[0], ends[1]);
            }
        }
        return {points, edges, "vec4(0.2, 0.8, 0.5, 1)"};
    }

    Shape model_;
    Shape cells_;
};

}  // namespace cleave::bench
