#pragma once

#include "frame/frame.hpp"
#include "workspaces/impacts/ray_steps.hpp"

namespace cleave {

// Adds one step of a ray's search to a pane, with its title and legend. `hull` is the layer that draws the model.
void draw_ray_step(Pane& pane, const RaySteps& ray, std::uint32_t step, const ModelLayer& hull, const Palette& palette);

// Returns a layer that shows some of the hull's triangles in one colour, even where they are hidden.
ModelLayer marked_triangles(ModelLayer hull, const Shared<std::vector<TriangleId>>& triangles, Colour colour);

}  // namespace cleave
