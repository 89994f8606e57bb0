// A picture's triangles as lit outlines, ready to be written as SVG.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "cleave/paint/screen.hpp"
#include "export/attributes.hpp"

namespace cleave {

inline constexpr int kSvgStepsInPixel = 100;
inline constexpr int kSvgOpaque = 255;

// In steps from the picture's top left corner.
using SvgOutline = std::vector<glm::ivec2>;

// A colour that changes evenly from one point of the picture to another.
struct SvgRamp {
    glm::dvec2 from;
    glm::dvec2 to;
    glm::vec3 from_colour;
    glm::vec3 to_colour;
};

struct SvgShape {
    SvgOutline outline;
    glm::ivec4 paint;             // red, green, blue and opacity, from 0 to 255
    std::optional<SvgRamp> ramp;  // in place of the paint's colour
    bool back_face;
};

glm::ivec4 svg_bytes(glm::vec4 colour);

class SvgLighting {
public:
    SvgLighting(const Surface& surface, const Camera& camera, const Judging& judging);

    // `colour` is before lighting. The outline has under three corners if the triangle is not in the picture.
    SvgShape shape(TriangleId id, glm::vec4 colour) const;

private:
    // Nothing if a corner is cut away: one behind the eye has no place in the picture.
    std::optional<std::array<glm::dvec2, 3>> pictured(const Triangle& triangle) const;

    Surface surface_;
    SurfaceAttributes attributes_;
    Screen screen_;
    Viewpoint viewpoint_;
    glm::dmat3 to_view_;
};

// Adds `next` to `shape` if they look alike and share an edge, so that a face is one polygon and not its triangles.
bool join_svg_shapes(SvgShape& shape, const SvgShape& next);

}  // namespace cleave
