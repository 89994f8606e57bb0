// Camera controls for the mouse and the keyboard. Angles are in radians, and drags are fractions of the picture's
// height.
#pragma once

#include <glm/trigonometric.hpp>
#include <span>

#include "cleave/geometry/camera.hpp"

namespace cleave {

// Orbits the target like a turntable. The pitch is clamped short of the poles.
Camera orbited(Camera camera, glm::dvec2 angles);
// Turns the camera about its eye.
Camera turned_in_place(Camera camera, glm::dvec2 angles);
// Pans so that points at the target's depth follow the mouse.
Camera panned(Camera camera, glm::dvec2 drag);
// Dollies toward `point`, which stays fixed on the screen. `size` is the model's size, which limits the distance.
Camera zoomed(Camera camera, glm::dvec3 point, double factor, double size);
// Moves by step.x to the right, step.y along `up` and step.z forward.
Camera translated(Camera camera, glm::dvec3 step);
// Moves the eye to that unit direction from the target, keeping its distance.
Camera seen_from(Camera camera, glm::dvec3 direction);
// Moves the camera, without turning it, until the points are centred and fill that share of the picture.
Camera fitted_to(Camera camera, std::span<const glm::dvec3> points, double share);
// Interpolates for `share` from 0 to 1, moving around the target rather than through it.
Camera interpolated(Camera from, const Camera& to, double share);

}  // namespace cleave
