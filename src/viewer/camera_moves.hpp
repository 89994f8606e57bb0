// How the hands move a camera. Angles are in radians, and drags in heights of the picture.
#pragma once

#include <glm/trigonometric.hpp>

#include "cleave/geometry/camera.hpp"

namespace cleave {

// About the target, as on a turntable: it never tips over the top.
Camera orbited(Camera camera, glm::dvec2 angles);
// About the eye.
Camera looking_round(Camera camera, glm::dvec2 angles);
// What lies at the target follows the mouse.
Camera panned(Camera camera, glm::dvec2 drag);
// The point stays where it is on the screen. `size` is the model's, which bounds how near and far it goes.
Camera zoomed(Camera camera, glm::dvec3 point, double factor, double size);
// Rightward, along `up`, and ahead.
Camera flown(Camera camera, glm::dvec3 step);
// At the same distance from the target, in that direction from it.
Camera seen_from(Camera camera, glm::dvec3 direction);
// For a share from 0 to 1, round the target rather than through it.
Camera between(Camera from, const Camera& to, double share);

}  // namespace cleave
