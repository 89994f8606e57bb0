// The lines of a line drawing.
#pragma once

#include "cleave/support/progress.hpp"
#include "vector/screen_index.hpp"

namespace cleave::vectors {

// Returns the visible stretches of the silhouettes, the borders, the creases that are sharper than the angle, in
// degrees, and the lines along which surfaces cross. They may overlap.
std::vector<ScreenSegment> feature_lines(const FacetScene& scene, double crease_angle, Progress& progress);

}  // namespace cleave::vectors
