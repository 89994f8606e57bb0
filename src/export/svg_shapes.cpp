#include "export/svg_shapes.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "cleave/paint/lighting.hpp"

namespace cleave {
namespace {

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

// The ramp that gives each corner its brightness, if it would look different from one colour.
std::optional<SvgRamp> svg_ramp(const std::array<glm::dvec2, 3>& corners, const std::array<glm::vec3, 3>& colours) {
    // Below these, in pixels and in a colour's range, the larger file buys nothing that shows.
    constexpr double kLeastLength = 4;
    constexpr double kLeastRise = 3.0 / 255;
    const glm::dvec3 levels = glm::vec3(1.0F / 3) * glm::mat3(colours[0], colours[1], colours[2]);
    int darkest = 0;
    int lightest = 0;
    for (int i = 1; i < 3; ++i) {
        if (levels[i] < levels[darkest]) darkest = i;
        if (levels[i] > levels[lightest]) lightest = i;
    }
    const double rise = levels[lightest] - levels[darkest];
    const glm::dmat2 edges(corners[1] - corners[0], corners[2] - corners[0]);
    if (rise < kLeastRise || glm::determinant(edges) == 0) return std::nullopt;

    const glm::dvec2 slope = glm::dvec2(levels.y - levels.x, levels.z - levels.x) * glm::inverse(edges);
    const glm::dvec2 run = slope * (rise / glm::dot(slope, slope));
    if (!(glm::length(run) >= kLeastLength)) return std::nullopt;
    return SvgRamp{corners[darkest], corners[darkest] + run, colours[darkest], colours[lightest]};
}

}  // namespace

glm::ivec4 svg_bytes(glm::vec4 colour) { return glm::round(glm::clamp(colour, 0.0F, 1.0F) * float{kSvgOpaque}); }

SvgLighting::SvgLighting(const Surface& surface, const Camera& camera, const Judging& judging)
    : surface_(surface),
      attributes_(surface),
      screen_(camera, judging),
      viewpoint_(camera.viewpoint()),
      to_view_(camera.view()) {}

SvgShape SvgLighting::shape(TriangleId id, glm::vec4 colour) const {
    const Triangle triangle = surface_.corners(id);
    const bool back_face = faces_away(surface_, id, viewpoint_);
    const glm::dvec3 flat = surface_.facing(id);
    const auto lit = [&](glm::dvec3 smooth) {
        const double agreement = glm::dot(smooth, flat);
        const glm::vec3 normal(to_view_ * glm::normalize(agreement == 0 ? flat : smooth * agreement));
        return shade(glm::vec3(colour), back_face ? -normal : normal, back_face);
    };
    std::array<glm::vec3, 3> normals{};
    for (int i = 0; i < 3 && !surface_.mesh().normals.empty(); ++i)
        normals[i] = attributes_.normal(surface_.triangles()[id][i]);

    SvgShape shape{svg_outline(screen_, triangle), svg_bytes({lit(normals[0] + normals[1] + normals[2]), colour.a}),
                   std::nullopt, back_face};
    if (const auto corners = pictured(triangle))
        shape.ramp = svg_ramp(*corners, {lit(normals[0]), lit(normals[1]), lit(normals[2])});
    return shape;
}

std::optional<std::array<glm::dvec2, 3>> SvgLighting::pictured(const Triangle& triangle) const {
    std::array<glm::dvec2, 3> corners{};
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 view = screen_.to_view(triangle[i]);
        if (screen_.cut_by(triangle[i], view) != 0) return std::nullopt;
        corners[i] = glm::dvec2(screen_.view_to_screen(view)) + 0.5;
    }
    return corners;
}

bool join_svg_shapes(SvgShape& shape, const SvgShape& next) {
    // Bounds the search for the edge.
    constexpr std::size_t kMostCorners = 64;
    SvgOutline& outline = shape.outline;
    if (shape.ramp || next.ramp || shape.paint != next.paint || shape.back_face != next.back_face) return false;
    if (outline.size() > kMostCorners) return false;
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

}  // namespace cleave
