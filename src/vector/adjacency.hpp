// Finds the facets that share corners.
#pragma once

#include "vector/facet.hpp"

namespace cleave::vectors {

// Keeps only the first of the facets that have the same corners.
void remove_copies(std::vector<Facet>& facets);

inline constexpr std::uint32_t kNoFacet = ~0U;

// For edge i of facet f, entry 3f + i is the facet on the edge's other side in the picture, if the edge belongs to
// those two alone, and otherwise kNoFacet. Corners are matched by position, so the mesh need not be welded.
std::vector<std::uint32_t> neighbours(std::span<const Facet> facets);

}  // namespace cleave::vectors
