// The cells, planes, frusta and rays that are drawn among the models.
#pragma once

#include "vector/pane_scene.hpp"
#include "vector/polylines.hpp"

namespace cleave::vectors {

SortedStrokes sketch_strokes(const Pane& pane, const PaneScene& models, const SketchLayer& layer, float pixel_scale,
                             Progress& progress);

// Returns what the models leave visible of each polygon.
std::vector<VectorFill> sketch_fills(const PaneScene& models, const SketchLayer& layer, Progress& progress);

}  // namespace cleave::vectors
