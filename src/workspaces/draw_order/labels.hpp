#pragma once

#include <functional>
#include <span>

#include "frame/frame.hpp"

namespace cleave {

// Places a label in the middle of each painted polygon's visible part. A polygon that later ones cover completely gets
// a label only if `see_through` is set. Triangles with the same name are one polygon.
std::vector<Label> label_polygons(const std::function<std::string(TriangleId)>& name_of, const Surface& surface,
                                  std::span<const TriangleId> painted, const Pane& pane, bool see_through);

}  // namespace cleave
