// The model's axes as the first pane's camera sees them, in that pane's bottom left corner. `em` is the font's height.
#pragma once

#include <optional>

#include "cleave/geometry/camera.hpp"
#include "frame/drawing.hpp"
#include "frame/screen_rect.hpp"

namespace cleave {

Drawing axes_gizmo(ScreenRect pane, const Camera& camera, float em);
// Returns the axis whose letter lies under the point: 0 for x, 1 for y and 2 for z.
std::optional<int> axis_under(ScreenRect pane, const Camera& camera, float em, glm::vec2 point);
// The side of the square that the gizmo takes, with its margin.
float axes_gizmo_size(float em);

}  // namespace cleave
