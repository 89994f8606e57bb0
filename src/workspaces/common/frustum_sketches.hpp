// The lines that show frustum culling.
#pragma once

#include "cleave/geometry/frustum.hpp"
#include "frame/frame.hpp"
#include "settings/settings.hpp"

namespace cleave {

// Draws the frustum of a camera that is seen from outside.
SketchLayer frustum_layer(const Camera& camera, const Settings& settings);

// Returns the outline of a node that culling tested. Both its colour and its width show the result.
Stroke containment_stroke(const Box& box, Containment containment, Theme theme);
Legend containment_legend(Theme theme);

}  // namespace cleave
