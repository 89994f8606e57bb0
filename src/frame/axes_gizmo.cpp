#include "frame/axes_gizmo.hpp"

#include <algorithm>
#include <array>

namespace cleave {
namespace {

// These sizes are in multiples of the font height.
constexpr float kAxisLength = 1.45F;
constexpr float kLetterRadius = 0.55F;

// The usual red, green and blue are muted, since saturated colours are reserved for data.
const std::array<Colour, 3> kAxisColours{{{214, 142, 138, 255}, {142, 190, 140, 255}, {140, 166, 216, 255}}};
const Colour kLetterColour(20, 22, 26, 255);

glm::vec2 gizmo_centre(ScreenRect pane, float em) {
    return glm::round(glm::vec2(pane.corner.x, pane.end().y) + glm::vec2(0.5F, -0.5F) * axes_gizmo_size(em));
}

glm::vec2 axis_tip(ScreenRect pane, const Camera& camera, float em, int axis) {
    return gizmo_centre(pane, em) + glm::vec2(camera.right()[axis], -camera.above()[axis]) * (kAxisLength * em);
}

std::array<int, 3> axes_far_to_near(const Camera& camera) {
    std::array axes{0, 1, 2};
    std::ranges::sort(axes, std::greater(), [&](int axis) { return camera.ahead()[axis]; });
    return axes;
}

}  // namespace

float axes_gizmo_size(float em) { return em * (2 * (kAxisLength + kLetterRadius) + 0.6F); }

Drawing axes_gizmo(ScreenRect pane, const Camera& camera, float em) {
    const float radius = kLetterRadius * em;
    Drawing gizmo{"axes"};
    for (const int axis : axes_far_to_near(camera)) {
        const glm::vec2 tip = axis_tip(pane, camera, em, axis);
        const Colour colour = kAxisColours.at(axis);
        gizmo.shapes.emplace_back(Drawing::Line{gizmo_centre(pane, em), tip, colour, em / 8});
        gizmo.shapes.emplace_back(Drawing::Plate{tip - radius, glm::vec2(2 * radius), radius, colour});
        gizmo.shapes.emplace_back(Drawing::Text{tip, {"XYZ"[axis]}, kLetterColour, glm::vec2(0.5F), true});
    }
    return gizmo;
}

std::optional<int> axis_under(ScreenRect pane, const Camera& camera, float em, glm::vec2 point) {
    std::optional<int> nearest;
    for (const int axis : axes_far_to_near(camera)) {
        if (glm::distance(point, axis_tip(pane, camera, em, axis)) <= kLetterRadius * em) nearest = axis;
    }
    return nearest;
}

}  // namespace cleave
