#include "export/svg.hpp"

#include <algorithm>

#include "cleave/paint/hidden.hpp"
#include "cleave/paint/lighting.hpp"
#include "cleave/paint/screen.hpp"
#include "export/attributes.hpp"
#include "export/text_output.hpp"

namespace cleave {
namespace {

constexpr int kSvgStepsInPixel = 100;
constexpr int kSvgOpaque = 255;

// In steps from the picture's top left corner.
using SvgOutline = std::vector<glm::ivec2>;

struct SvgShape {
    SvgOutline outline;
    glm::ivec4 paint;  // red, green, blue and opacity, from 0 to 255
    bool back_face;
};

glm::ivec4 svg_bytes(glm::vec4 colour) { return glm::round(glm::clamp(colour, 0.0F, 1.0F) * float{kSvgOpaque}); }

std::string svg_colour(glm::ivec4 bytes) { return fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b); }

SvgOutline svg_outline(const Screen& screen, const Triangle& triangle) {
    Polygon polygon = screen.outline(triangle);
    for (glm::dvec3& point : polygon) point = {point.x + 0.5, point.y + 0.5, 0};
    clip(polygon, Box{glm::vec3(0), glm::vec3(screen.size(), 0)});
    SvgOutline outline;
    for (const glm::dvec3& point : polygon)
        outline.emplace_back(glm::round(glm::dvec2(point) * double{kSvgStepsInPixel}));
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    if (outline.size() > 1 && outline.front() == outline.back()) outline.pop_back();
    return outline;
}

// The normal at the triangle's middle, in the mesh's space.
glm::dvec3 shading_normal(const Surface& surface, const SurfaceAttributes& attributes, TriangleId id) {
    const glm::dvec3 flat = surface.facing(id);
    glm::dvec3 smooth(0);
    for (int i = 0; i < 3 && !surface.mesh().normals.empty(); ++i)
        smooth += attributes.normal(surface.triangles()[id][i]);
    const double agreement = glm::dot(smooth, flat);
    return glm::normalize(agreement == 0 ? flat : agreement < 0 ? -smooth : smooth);
}

// Adds `next` to `shape` if they look alike and share an edge, so that a face is one polygon and not its triangles.
bool join_svg_shapes(SvgShape& shape, const SvgShape& next) {
    // Bounds the search for the edge.
    constexpr std::size_t kMostCorners = 64;
    SvgOutline& outline = shape.outline;
    if (shape.paint != next.paint || shape.back_face != next.back_face || outline.size() > kMostCorners) return false;
    const std::size_t count = next.outline.size();
    for (std::size_t i = 0; i < outline.size(); ++i) {
        for (std::size_t j = 0; j < count; ++j) {
            if (next.outline[(j + 1) % count] != outline[i] || next.outline[j] != outline[(i + 1) % outline.size()])
                continue;
            SvgOutline detour;
            for (std::size_t k = 2; k < count; ++k) detour.push_back(next.outline[(j + k) % count]);
            outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(i) + 1, detour.begin(), detour.end());
            return true;
        }
    }
    return false;
}

void write_svg_shape(OutputFile& file, const SvgShape& shape) {
    TextBuffer text;
    text << R"(<polygon points=")";
    for (const glm::ivec2& point : shape.outline)
        (text << (&point == shape.outline.data() ? "" : " ")).join(glm::dvec2(point) / double{kSvgStepsInPixel}, ",");
    text << R"(" fill=")" << svg_colour(shape.paint);
    // Two smoothed edges let the background through where they meet. A stroke closes that seam, but would blend
    // twice along a translucent polygon, whose edges are therefore left unsmoothed.
    if (shape.paint.a == kSvgOpaque) {
        text << R"(" stroke=")" << svg_colour(shape.paint);
    } else {
        text << fmt::format(R"(" fill-opacity="{:.3f}" shape-rendering="crispEdges)",
                            shape.paint.a / double{kSvgOpaque});
    }
    file.write((text << "\"/>\n").view());
}

void write_svg_opening(OutputFile& file, glm::ivec2 size, const SvgLook& look) {
    file.write(fmt::format(R"svg(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<linearGradient id="backdrop" x2="0" y2="1"><stop stop-color="{2}"/><stop offset="1" stop-color="{3}"/></linearGradient>
<rect id="background" width="{0}" height="{1}" fill="url(#backdrop)"/>
<g id="model" stroke-width="0.9" stroke-linejoin="round">
)svg",
                           size.x, size.y, svg_colour(svg_bytes({look.background_top, 1})),
                           svg_colour(svg_bytes({look.background_bottom, 1}))));
}

}  // namespace

void write_svg(OutputFile& file, const DrawList& list, const Camera& camera, const Judging& judging,
               const SvgLook& look, Progress* progress) {
    DrawList shown = list;
    drop_hidden(
        shown, camera, judging, [&](TriangleId id) { return svg_bytes(look.colour(id)).a == kSvgOpaque; }, progress);

    const Surface& surface = list.surface;
    const SurfaceAttributes attributes(surface);
    const Screen screen(camera, judging);
    const Viewpoint viewpoint = camera.viewpoint();
    const glm::dmat3 to_view(camera.view());
    write_svg_opening(file, screen.size(), look);
    std::optional<SvgShape> open;
    for (const TriangleId id : shown.triangles) {
        if (progress != nullptr && progress->cancelled()) throw Cancelled();
        const bool back_face = faces_away(surface, id, viewpoint);
        const glm::vec3 normal(to_view * shading_normal(surface, attributes, id));
        const glm::vec4 colour = look.colour(id);
        SvgShape shape{svg_outline(screen, surface.corners(id)),
                       svg_bytes({shade(glm::vec3(colour), back_face ? -normal : normal, back_face), colour.a}),
                       back_face};
        if (shape.outline.size() < 3 || shape.paint.a == 0 || (open && join_svg_shapes(*open, shape))) continue;
        if (open) write_svg_shape(file, *open);
        open = std::move(shape);
    }
    if (open) write_svg_shape(file, *open);
    file.write("</g>\n</svg>\n");
}

}  // namespace cleave
