#pragma once

#include "vector/projection.hpp"
#include "vector/vector_picture.hpp"

namespace cleave::vectors {

// Lights a facet of the layer as the renderer does, with a gradient if smooth normals call for one. The fill has no
// rings yet.
VectorFill shaded_fill(const Facet& facet, const ModelLayer& layer, const Projection& projection);

}  // namespace cleave::vectors
