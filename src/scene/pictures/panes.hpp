#pragma once

#include <array>

#include "scene/frame.hpp"
#include "scene/model.hpp"
#include "scene/settings.hpp"

namespace cleave {

// The whole picture, with the steered camera and the section.
Pane whole_pane(const Model& model, const Settings& settings);

// Two of one size side by side, each with the steered camera and the section.
std::array<Pane, 2> twin_panes(const Model& model, const Settings& settings);

// The whole picture or, in a workspace that has two, the left one.
Pane main_pane(const Model& model, const Settings& settings);

// Draws the frustum of a camera that is seen from outside.
SketchLayer frustum_layer(const Camera& camera, Theme theme);

// How a tested node is drawn from outside; the width is a second cue beside the colour.
Stroke containment_stroke(const Box& box, Containment containment, Theme theme);
Legend containment_legend(Theme theme);

}  // namespace cleave
