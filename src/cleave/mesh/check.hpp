#pragma once

#include "cleave/mesh/mesh_view.hpp"

namespace cleave {

// Throws Error if a position is NaN or infinite, or if a triangle has an index that is out of range. The message names
// the first such position or triangle. It reads each array once, on all threads, and copies nothing.
void check_mesh(const MeshView& mesh);

}  // namespace cleave
