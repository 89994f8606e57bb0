#include "render/sketch_renderer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <limits>

#include "frame/fading.hpp"
#include "frame/merged_edges.hpp"

namespace cleave {
namespace {

constexpr std::size_t kStrokesPerBatch = 65536;
// What a stroke and a filled triangle cost, in a Slice's units. Both tend to cover many pixels.
constexpr std::uint64_t kStrokeWork = 16;
constexpr std::uint64_t kFillWork = 16;
// A draft draws the lines that are narrower than this as plain GL lines.
constexpr float kThinLineWidth = 2;
// Hidden lines that are fainter than this cannot be seen in motion, so a draft leaves them out.
constexpr float kFaintestInDraft = 0.03F;
// In a layer that fades, the hidden lines of small boxes are faint too. A draft draws at most this many, of the
// largest.
constexpr std::size_t kMostHiddenInDraft = 600;

// One end of a line, as shaders/stroke.vert reads it.
struct LineEnd {
    glm::vec3 position;
    Colour colour;
    float width;
    float inverse_diagonal;
    float overlap;
};

// Returns the lines of a batch. The boxes count as a sketch's first strokes, and its lines follow.
std::vector<EdgeRun> lines_in_batch(const Sketch& sketch, std::size_t first) {
    const std::size_t boxes = sketch.boxes.size();
    const std::size_t end = std::min(first + kStrokesPerBatch, boxes + sketch.lines.size());
    std::vector<EdgeRun> lines;
    if (first < boxes) lines = merged_edges(std::span(sketch.boxes).subspan(first, std::min(end, boxes) - first));
    for (std::size_t i = std::max(first, boxes); i < end; ++i) lines.push_back({sketch.lines[i - boxes], kInfinity, 1});
    return lines;
}

// Returns the diagonal up to which a box counts as small. Boxes of one size are all small, or none is.
float small_diagonal(const std::vector<EdgeRun>& lines) {
    std::vector<float> diagonals;
    for (const EdgeRun& line : lines) {
        if (line.box_diagonal < kInfinity) diagonals.push_back(line.box_diagonal);
    }
    if (diagonals.size() <= kMostHiddenInDraft) return -1;
    std::ranges::nth_element(diagonals, diagonals.begin() + kMostHiddenInDraft, std::greater());
    constexpr float kRoundingMargin = 1.001F;
    return diagonals[kMostHiddenInDraft] * kRoundingMargin;
}

}  // namespace

std::string SketchRenderer::stroke_constants() {
    const auto column = [](Fade fade) {
        return fmt::format("{}, {}, {}, {}", fade.first, fade.last, fade.from, fade.to);
    };
    const auto constant = [&](const char* name, const LineFades& fades) {
        return fmt::format("const mat2x4 {} = mat2x4({}, {});\n", name, column(fades.by_pixels),
                           column(fades.by_depth));
    };
    return constant("kFadesIndoors", kFadesIndoors) + constant("kFadesOutdoors", kFadesOutdoors);
}

SketchRenderer::SketchRenderer() {
    glBindVertexArray(quad_array_.id());
    for (GLuint location = 0; location < 4; ++location) glVertexAttribDivisor(location, 1);
}

const SketchRenderer::Batch& SketchRenderer::batch_of(const Shared<Sketch>& sketch, std::size_t first_stroke) {
    std::optional<Batch>& batch = batches_.get({sketch}, [] { return std::nullopt; });
    if (batch && batch->first_stroke == first_stroke) return *batch;

    const std::vector<EdgeRun> lines = lines_in_batch(*sketch, first_stroke);
    std::vector<LineEnd> ends;
    ends.reserve(lines.size() * 2);
    const float small = small_diagonal(lines);
    const auto add_group = [&](int group) {
        for (const auto& [line, diagonal, overlap] : lines) {
            if ((line.width >= kThinLineWidth ? 2 : diagonal > small ? 1 : 0) != group) continue;
            const float inverse = 1 / std::max(diagonal, std::numeric_limits<float>::min());
            ends.push_back({line.from, line.colour, line.width, inverse, overlap});
            ends.push_back({line.to, line.colour, line.width, inverse, overlap});
        }
        return static_cast<std::uint32_t>(ends.size() / 2);
    };
    const std::uint32_t small_end = add_group(0);
    const std::uint32_t thin_end = add_group(1);
    const std::uint32_t count = add_group(2);
    GlObject buffer = upload_buffer(GL_ARRAY_BUFFER, ends);
    return batch.emplace(Batch{first_stroke, std::move(buffer), small_end, thin_end, count});
}

void SketchRenderer::draw_fills(const SketchLayer& layer, const PaneView& view, Slice& slice) {
    const std::vector<FillCorner>& corners = layer.sketch->fills;
    const Range part = slice.next(corners.size() / 3 * kFillWork).of(corners.size() / 3);
    if (part.count == 0) return;
    const Program& program = fill_programs_.use({});
    view.apply(program, layer.transform);
    program.set("opacity", layer.opacity);
    glBindVertexArray(fill_array_.id());
    const auto upload = [&] { return upload_buffer(GL_ARRAY_BUFFER, corners); };
    glBindBuffer(GL_ARRAY_BUFFER, fills_.get({layer.sketch}, upload).id());
    set_vertex_attribute(0, 3, GL_FLOAT, sizeof(FillCorner), offsetof(FillCorner, position));
    set_vertex_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(FillCorner), offsetof(FillCorner, front));
    set_vertex_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(FillCorner), offsetof(FillCorner, back));
    glDepthFunc(GL_LEQUAL);
    // A fill often lies in a face of the model, so it needs a depth bias.
    glEnable(GL_POLYGON_OFFSET_FILL);
    bias_depth_toward_camera();
    glDrawArrays(GL_TRIANGLES, static_cast<GLint>(part.first * 3), static_cast<GLsizei>(part.count * 3));
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void SketchRenderer::draw_lines(const Batch& batch, Range lines, bool quads, const SketchLayer& layer,
                                const PaneView& view, float opacity) {
    if (lines.count == 0) return;
    const Program& program =
        stroke_programs_.use({{"QUADS", quads}, {"FADE", layer.fade}, {"INDOORS", layer.fade && view.indoors()}});
    view.apply(program, layer.transform);
    program.set("opacity", opacity);

    // A quad is an instance that reads both ends of its line.
    glBindVertexArray(quads ? quad_array_.id() : line_array_.id());
    glBindBuffer(GL_ARRAY_BUFFER, batch.ends.id());
    const std::size_t stride = sizeof(LineEnd) * (quads ? 2 : 1);
    const std::size_t start = sizeof(LineEnd) * 2 * lines.first;
    set_vertex_attribute(0, 3, GL_FLOAT, stride, start + offsetof(LineEnd, position));
    set_vertex_attribute(1, 4, GL_UNSIGNED_BYTE, stride, start + offsetof(LineEnd, colour));
    set_vertex_attribute(2, 3, GL_FLOAT, stride, start + offsetof(LineEnd, width));
    if (!quads) return glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(lines.count * 2));
    set_vertex_attribute(3, 3, GL_FLOAT, stride, start + sizeof(LineEnd));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(lines.count));
}

void SketchRenderer::draw(const SketchLayer& layer, const PaneView& view, Slice& slice) {
    glEnable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    draw_fills(layer, view, slice);

    const float hidden_opacity = hidden_share(layer, view.indoors());
    const std::size_t strokes = layer.sketch->boxes.size() + layer.sketch->lines.size();
    for (std::size_t first = 0; first < strokes; first += kStrokesPerBatch) {
        for (const bool hidden : {true, false}) {
            const float opacity = layer.opacity * (hidden ? hidden_opacity : 1);
            if (opacity == 0 || (hidden && view.draft() && opacity < kFaintestInDraft)) continue;
            const Slice::Part part = slice.next(std::min(strokes - first, kStrokesPerBatch) * kStrokeWork);
            if (part.empty()) continue;
            const Batch& batch = batch_of(layer.sketch, first);
            glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
            if (!view.draft()) {
                draw_lines(batch, part.of(batch.count), true, layer, view, opacity);
                continue;
            }
            // A draft is drawn in one go.
            const std::uint32_t skipped = hidden && layer.fade ? batch.small_end : 0;
            draw_lines(batch, {skipped, batch.thin_end - skipped}, false, layer, view, opacity);
            draw_lines(batch, {batch.thin_end, batch.count - batch.thin_end}, true, layer, view, opacity);
        }
    }
}

void SketchRenderer::release_unused() {
    fills_.release_unused();
    batches_.release_unused();
}

}  // namespace cleave
