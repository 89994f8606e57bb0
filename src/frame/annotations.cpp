#include "frame/annotations.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "frame/axes_gizmo.hpp"
#include "frame/legend_layout.hpp"
#include "frame/words.hpp"

namespace cleave {
namespace {

// From the edge of a pane to its text, in multiples of the font height.
const glm::vec2 kTextInset(1, 0.8F);
constexpr float kPlateOpacity = 0.89F;

// Adds lines of text under one another, the first at `corner`, and returns the size that they take.
glm::vec2 add_paragraphs(Drawing& drawing, glm::vec2 corner, std::string_view heading, std::string_view body,
                         float room, const TextMetrics& metrics, Colour colour) {
    glm::vec2 pen = corner;
    float widest = 0;
    for (const bool bold : {true, false}) {
        for (const std::string_view line : wrapped(bold ? heading : body, room, metrics, bold)) {
            if (!line.empty()) drawing.shapes.emplace_back(Drawing::Text{pen, std::string(line), colour, {0, 0}, bold});
            widest = std::max(widest, metrics.width(line, bold));
            pen.y += metrics.line_spacing();
        }
    }
    return {widest, pen.y - corner.y - metrics.line_spacing() + metrics.em};
}

// Returns the first line, and the rest.
std::pair<std::string_view, std::string_view> split_heading(std::string_view text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    return {text.substr(0, end), text.substr(std::min(end + 1, text.size()))};
}

// The translucent backing for text that lies over the picture.
Drawing::Plate backing(ScreenRect text, float em, const Palette& palette) {
    const glm::vec2 margin = em * glm::vec2(0.5F, 0.3F);
    return {text.corner - margin, text.size + 2.0F * margin, em / 4, faded(palette.plate, kPlateOpacity)};
}

// In a pane that has no title, the caption's first line serves as one.
Drawing title_drawing(ScreenRect area, const Pane& pane, const TextMetrics& metrics, const Palette& palette) {
    const std::string text = pane.title.empty() ? pane.caption : pane.title + "\n" + pane.caption;
    Drawing drawing{"title"};
    if (text.empty()) return drawing;
    const auto [heading, body] = split_heading(text);
    const glm::vec2 corner = area.corner + metrics.em * kTextInset;
    const float room = std::min(area.size.x - metrics.em * 2, metrics.em * 32);
    const glm::vec2 size = add_paragraphs(drawing, corner, heading, body, room, metrics, palette.text);
    drawing.shapes.insert(drawing.shapes.begin(), backing({corner, size}, metrics.em, palette));
    return drawing;
}

// Stacks the legends upward from the bottom right corner.
Drawing legends_drawing(ScreenRect area, std::span<const Legend> legends, const TextMetrics& metrics,
                        const Palette& palette) {
    const float room = area.size.x - axes_gizmo_size(metrics.em) - metrics.em * 1.5F;
    glm::vec2 end = area.end() - metrics.em * kTextInset;
    Drawing drawing{"legends"};
    for (const Legend& legend : legends) {
        const glm::vec2 size = lay_out_legend(legend, {0, 0}, room, metrics, palette).size;
        const LaidOutLegend placed = lay_out_legend(legend, end - size, room, metrics, palette);
        drawing.shapes.emplace_back(backing({end - size, size}, metrics.em, palette));
        drawing.shapes.insert(drawing.shapes.end(), placed.shapes.begin(), placed.shapes.end());
        end.y -= size.y + metrics.em * 0.8F;
    }
    return drawing;
}

Drawing labels_drawing(ScreenRect viewport, const Pane& pane, const TextMetrics& metrics, const Palette& palette) {
    const float em = metrics.em;
    const glm::dmat4 to_clip = pane.camera.view_projection();
    Drawing drawing{"labels"};
    std::vector<glm::vec2> taken;
    for (const Label& label : pane.labels) {
        const glm::dvec4 clip = to_clip * glm::dvec4(label.position, 1);
        if (!(std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w)) continue;
        glm::vec2 at = viewport.corner + viewport.size * glm::vec2(1 + clip.x / clip.w, 1 - clip.y / clip.w) / 2.0F;
        // Each label is pushed away from earlier labels that it would overlap.
        const float spacing = em * 1.7F;
        for (const glm::vec2 other : taken) {
            const glm::vec2 apart = at - other + glm::vec2(0, 0.01F);
            if (glm::length(apart) < spacing) at = other + glm::normalize(apart) * spacing;
        }
        const glm::vec2 half(std::max(metrics.width(label.text, true) / 2 + em * 0.35F, em * 0.7F), em * 0.7F);
        at = glm::min(glm::max(at, viewport.corner + half), viewport.end() - half);
        taken.push_back(at);
        const Colour plate = label.marked ? palette.selection : faded(palette.plate, kPlateOpacity);
        drawing.shapes.emplace_back(Drawing::Plate{at - half, 2.0F * half, half.y, plate});
        drawing.shapes.emplace_back(
            Drawing::Text{at, label.text, label.marked ? palette.plate : palette.text, glm::vec2(0.5F), true});
    }
    return drawing;
}

}  // namespace

ScreenRect pane_area(ScreenRect picture, const Frame& frame, const Pane& pane) {
    const float scale = picture.size.x / static_cast<float>(frame.size.x);
    return {picture.corner + glm::vec2(pane.left, 0) * scale,
            glm::vec2(pane.size.x, pane.at_top ? pane.size.y : frame.size.y) * scale};
}

std::vector<Drawing> annotations(ScreenRect picture, const Frame& frame, const TextMetrics& metrics) {
    const Palette& palette = palette_of(frame.theme);
    const glm::vec2 scale = picture.size / glm::vec2(frame.size);
    std::vector<Drawing> drawings;
    for (const Pane& pane : frame.panes) {
        const Pane& first = frame.panes[0];
        const auto add = [&](Drawing drawing) {
            // The names of an SVG's groups must differ.
            if (frame.panes.size() > 1) drawing.name.insert(0, &pane == &first ? "left-" : "right-");
            if (!drawing.shapes.empty()) drawings.push_back(std::move(drawing));
        };
        const ScreenRect area = pane_area(picture, frame, pane);
        const glm::vec2 corner = area.corner + glm::vec2(0, pane.top(frame.size.y)) * scale;
        add(labels_drawing({corner, glm::vec2(pane.size) * scale}, pane, metrics, palette));
        add(title_drawing(area, pane, metrics, palette));
        if (&pane == &first) add(axes_gizmo(area, pane.camera, metrics.em));
        // Legends cover less of their pane if they may run into the empty space below a short neighbour.
        const bool may_spread = &pane != &first && first.top(frame.size.y) > 0 && first.legends.empty();
        add(legends_drawing(may_spread ? picture : area, pane.legends, metrics, palette));
    }
    return drawings;
}

CaptionBand caption_band(std::string_view caption, glm::vec2 corner, float width, const TextMetrics& metrics,
                         const Palette& palette) {
    CaptionBand band{{"caption"}};
    if (caption.empty()) return band;
    const glm::vec2 margin = glm::round(metrics.em * glm::vec2(1, 0.55F));
    auto [heading, body] = split_heading(caption);
    if (body.empty()) std::swap(heading, body);
    const glm::vec2 size =
        add_paragraphs(band.text, corner + margin, heading, body, width - 2 * margin.x, metrics, palette.text);
    band.height = std::ceil(size.y + 2 * margin.y);
    return band;
}

}  // namespace cleave
