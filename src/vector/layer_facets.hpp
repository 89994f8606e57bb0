#pragma once

#include "vector/projection.hpp"

namespace cleave::vectors {

// Returns the matrix that places a copy of the layer's mesh in the pane.
glm::dmat4 instance_transform(const ModelLayer& layer, std::uint32_t instance);

// Returns the layer's facets in the order in which the renderer draws them.
std::vector<Facet> layer_facets(const ModelLayer& layer, std::uint16_t number, const Projection& projection,
                                Progress& progress);

}  // namespace cleave::vectors
