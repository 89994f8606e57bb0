// Good places for a camera, found by shooting rays.
#pragma once

#include "cleave/geometry/camera.hpp"
#include "scene/workbench.hpp"

namespace cleave {

// Stands on the first floor that the ray meets from its front, and looks down the longest free way. A level's roof is
// a back face from outside, so the ray passes it.
std::optional<Camera> standing_where(const PackedTree& packed, Ray ray, Camera like);

// Stands under a ceiling, where the view is longest. Nothing if the model has no interior.
std::optional<Camera> standing_indoors(const PackedTree& packed, const Camera& like);

// Turned about its target as little as it takes to see the box there; unchanged if no way is free.
Camera with_clear_view(const PackedTree& packed, Camera camera, const Box& box);

}  // namespace cleave
