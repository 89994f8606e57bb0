#include "paint/depth_tolerance.hpp"

#include <algorithm>

namespace cleave {
namespace {

// A depth gap below this fraction of the view's height is invisible: seen from the side, it would be a fifth of a pixel
// in a picture 1,000 pixels high.
constexpr double kUnseenShareOfHeight = 2e-4;
// The relative rounding error of a position, a few ulps. A point's distance from the origin is at most about the eye's
// distance plus the point's depth.
constexpr double kFloatRounding = 2e-7;

}  // namespace

DepthTolerance::DepthTolerance(const Camera& camera, const JudgeSettings& judging)
    : eye_(camera.eye),
      ahead_(camera.ahead()),
      orthographic_(camera.orthographic),
      // Two faces in one thick plane may lie on its opposite sides.
      gap_(2 * judging.plane_thickness + kFloatRounding * glm::length(camera.eye)) {
    const double height = 2 * camera.half_height_at(1);
    // A field of view over 90 degrees magnifies the picture's edges, so the tolerance stops growing there.
    constexpr double kRightAngleHeight = 2;
    unseen_ = orthographic_ ? Margin{kUnseenShareOfHeight * height, kFloatRounding}
                            : Margin{0, kUnseenShareOfHeight * std::min(height, kRightAngleHeight) + kFloatRounding};
}

// A gap along the normal spans more depth at a grazing angle. In an orthographic view, the gap is divided by the cosine
// of that angle. In perspective, every depth on a plane is proportional to the plane's distance from the eye, so the
// gap becomes a relative error.
DepthTolerance::Margin DepthTolerance::of(const Surface& surface, TriangleId id) const {
    const glm::dvec3 facing = surface.facing(id);
    const glm::dvec3 sight = orthographic_ ? ahead_ : glm::dvec3(surface.position(surface.triangles()[id].x)) - eye_;
    const double toward = std::abs(glm::dot(facing, sight));
    Margin margin = unseen_;
    if (toward > 0) (orthographic_ ? margin.fixed : margin.per_depth) += gap_ * glm::length(facing) / toward;
    return margin;
}

}  // namespace cleave
