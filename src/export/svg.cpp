#include "export/svg.hpp"

#include "cleave/paint/hidden.hpp"
#include "export/svg_shapes.hpp"
#include "export/text_output.hpp"

namespace cleave {
namespace {

std::string svg_colour(glm::ivec4 bytes) { return fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b); }

std::string svg_stops(glm::vec3 from, glm::vec3 to) {
    return fmt::format(R"(<stop stop-color="{}"/><stop offset="1" stop-color="{}"/>)", svg_colour(svg_bytes({from, 1})),
                       svg_colour(svg_bytes({to, 1})));
}

// `number` is the shape's own in the file.
void write_svg_shape(OutputFile& file, const SvgShape& shape, std::size_t number) {
    TextBuffer text;
    const std::string colour = shape.ramp ? fmt::format("url(#r{})", number) : svg_colour(shape.paint);
    if (const std::optional<SvgRamp>& ramp = shape.ramp) {
        text << fmt::format(R"(<linearGradient id="r{}" gradientUnits="userSpaceOnUse" )"
                            R"(x1="{:.2f}" y1="{:.2f}" x2="{:.2f}" y2="{:.2f}">{}</linearGradient>)",
                            number, ramp->from.x, ramp->from.y, ramp->to.x, ramp->to.y,
                            svg_stops(ramp->from_colour, ramp->to_colour));
    }
    text << R"(<polygon points=")";
    for (const glm::ivec2& point : shape.outline)
        (text << (&point == shape.outline.data() ? "" : " ")).join(glm::dvec2(point) / double{kSvgStepsInPixel}, ",");
    text << R"(" fill=")" << colour;
    // Two smoothed edges let the background through where they meet. A stroke closes that seam, but would blend
    // twice along a translucent polygon, whose edges are therefore left unsmoothed.
    if (shape.paint.a == kSvgOpaque) {
        text << R"(" stroke=")" << colour;
    } else {
        text << fmt::format(R"(" fill-opacity="{:.3f}" shape-rendering="crispEdges)",
                            shape.paint.a / double{kSvgOpaque});
    }
    file.write((text << "\"/>\n").view());
}

// Strokes of this width overlap by about a pixel's diagonal. Wider ones would visibly fatten thin parts.
void write_svg_opening(OutputFile& file, glm::ivec2 size, const SvgLook& look) {
    file.write(fmt::format(R"svg(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<linearGradient id="backdrop" x2="0" y2="1">{2}</linearGradient>
<rect id="background" width="{0}" height="{1}" fill="url(#backdrop)"/>
<g id="model" stroke-width="1.2" stroke-linejoin="round">
)svg",
                           size.x, size.y, svg_stops(look.background_top, look.background_bottom)));
}

}  // namespace

void write_svg(OutputFile& file, const DrawList& list, const Camera& camera, const Judging& judging,
               const SvgLook& look, Progress* progress) {
    DrawList shown = list;
    drop_hidden(
        shown, camera, judging, [&](TriangleId id) { return svg_bytes(look.colour(id)).a == kSvgOpaque; }, progress);

    const SvgLighting lighting(list.surface, camera, judging);
    write_svg_opening(file, judging.size, look);
    std::optional<SvgShape> open;
    std::size_t written = 0;
    for (const TriangleId id : shown.triangles) {
        if (progress != nullptr && progress->cancelled()) throw Cancelled();
        SvgShape shape = lighting.shape(id, look.colour(id));
        if (shape.outline.size() < 3 || shape.paint.a == 0 || (open && join_svg_shapes(*open, shape))) continue;
        if (open) write_svg_shape(file, *open, written++);
        open = std::move(shape);
    }
    if (open) write_svg_shape(file, *open, written);
    file.write("</g>\n</svg>\n");
}

}  // namespace cleave
