#pragma once

#include <span>

#include "cleave/geometry/clip.hpp"
#include "vector/vector_picture.hpp"

namespace cleave::vectors {

// Returns the rings around polygons in screen space that all run the same way. Their common edges vanish, even at
// T-junctions. Filled by the nonzero rule, the rings cover what the polygons do, to within rounding.
std::vector<Polyline> merged_outline(std::span<const Polygon> polygons);

}  // namespace cleave::vectors
