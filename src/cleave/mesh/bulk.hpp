#pragma once

#include "cleave/mesh/mesh_spans.hpp"

namespace cleave {

// The box around the mesh's positions, leaving out any that lie far beyond the others, such as a stray vertex or the
// corners of a ground plane. For most models it equals bounds(). Linear in the positions.
Box bulk_bounds(MeshSpans mesh);

}  // namespace cleave
