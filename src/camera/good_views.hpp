// Finds good camera positions by casting rays.
#pragma once

#include "cleave/geometry/camera.hpp"
#include "level/probe.hpp"

namespace cleave {

// Stands on the floor below the ray's first hit, looking in the direction with the longest view. With
// `through_back_faces` that is its first hit on a front face, if it has one.
std::optional<Camera> standing_on_floor(const Probe& probe, float eye_height, const Ray& ray, bool through_back_faces,
                                        Camera like);

// Orbits the camera as little as possible until nothing hides the box at its target. Returns the camera unchanged if
// every direction is blocked.
Camera with_clear_view(const PreparedTree& prepared, Camera camera, const Box& box);

}  // namespace cleave
