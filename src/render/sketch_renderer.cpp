#include "render/sketch_renderer.hpp"

#include <cstddef>

namespace cleave {
namespace {

constexpr int kBoxEdges = 12;
constexpr std::array<std::uint16_t, 6> kQuad{0, 1, 2, 2, 1, 3};

template <class T>
GlObject upload_array(const std::vector<T>& values) {
    GlObject buffer(GlKind::buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
    return buffer;
}

// Four components are the bytes of a colour; fewer are floats.
void point_attribute(GLuint location, GLint components, std::size_t stride, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components, components == 4 ? GL_UNSIGNED_BYTE : GL_FLOAT, GL_TRUE,
                          static_cast<GLsizei>(stride), reinterpret_cast<const void*>(offset));
}

}  // namespace

SketchRenderer::SketchRenderer() {
    std::vector<std::uint16_t> indices;
    for (int edge = 0; edge < kBoxEdges; ++edge) {
        for (const std::uint16_t corner : kQuad) indices.push_back(static_cast<std::uint16_t>(edge * 4 + corner));
    }
    glBindVertexArray(stroke_array_.id());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, quad_indices_.id());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * 2), indices.data(), GL_STATIC_DRAW);
    for (GLuint location = 0; location < 4; ++location) glVertexAttribDivisor(location, 1);
}

void SketchRenderer::draw(const SketchLayer& layer, const PaneView& view) {
    const Sketch& sketch = *layer.sketch;
    const Buffers& buffers = buffers_.get(layer.sketch, [](const Sketch& all) {
        return Buffers{upload_array(all.boxes), upload_array(all.lines), upload_array(all.fills)};
    });
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_LEQUAL);

    if (!sketch.fills.empty()) {
        fill_program_.use();
        view.apply(fill_program_, layer.transform);
        fill_program_.set("opacity", layer.opacity);
        glBindVertexArray(fill_array_.id());
        glBindBuffer(GL_ARRAY_BUFFER, buffers.fills.id());
        point_attribute(0, 3, sizeof(FillCorner), offsetof(FillCorner, position));
        point_attribute(1, 4, sizeof(FillCorner), offsetof(FillCorner, front));
        point_attribute(2, 4, sizeof(FillCorner), offsetof(FillCorner, back));
        glEnable(GL_CLIP_DISTANCE0);
        // A fill often lies in a face of the model.
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(-0.25F, -4);
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(sketch.fills.size()));
        glDisable(GL_CLIP_DISTANCE0);
        glDisable(GL_POLYGON_OFFSET_FILL);
    }

    stroke_program_.use();
    view.apply(stroke_program_, layer.transform);
    stroke_program_.set("fade", layer.fade);
    glBindVertexArray(stroke_array_.id());
    draw_strokes(buffers.boxes, sketch.boxes.size(), true, layer);
    draw_strokes(buffers.lines, sketch.lines.size(), false, layer);
}

void SketchRenderer::draw_strokes(const GlObject& buffer, std::size_t count, bool boxes, const SketchLayer& layer) {
    if (count == 0) return;
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    point_attribute(0, 3, sizeof(Stroke), offsetof(Stroke, from));
    point_attribute(1, 3, sizeof(Stroke), offsetof(Stroke, to));
    point_attribute(2, 4, sizeof(Stroke), offsetof(Stroke, colour));
    point_attribute(3, 1, sizeof(Stroke), offsetof(Stroke, width));
    stroke_program_.set("boxes", boxes);
    for (const bool hidden : {true, false}) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        stroke_program_.set("opacity", layer.opacity * (hidden ? layer.hidden_opacity : 1));
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(kQuad.size()) * (boxes ? kBoxEdges : 1),
                                GL_UNSIGNED_SHORT, nullptr, static_cast<GLsizei>(count));
    }
}

}  // namespace cleave
