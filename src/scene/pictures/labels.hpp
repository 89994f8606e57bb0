#pragma once

#include "scene/frame.hpp"
#include "scene/pictures/polygons.hpp"

namespace cleave {

// A label for each of the painted polygons, in the middle of what later ones leave of it in the pane. One that is
// wholly covered has none, unless it can be seen through them.
std::vector<Label> label_polygons(const Polygons& polygons, const Surface& surface, std::span<const TriangleId> painted,
                                  const Pane& pane, bool see_through, bool mark_last);

}  // namespace cleave
