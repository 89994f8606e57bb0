// Hidden-surface removal by subtraction. The part of a facet that another covers is convex, so what is left of it can
// be cut into convex pieces, and each of those treated in the same way.
#pragma once

#include "cleave/geometry/clip.hpp"
#include "vector/adjacency.hpp"
#include "vector/screen_index.hpp"

namespace cleave::vectors {

// A facet whose visibility is asked for. It need not be one of the scene's.
struct Subject {
    const Facet& facet;
    // The facets that may cover it.
    FacetFilter covered_by;
    // Of those that lie in its plane, the ones from this id on cover it.
    std::uint32_t first_later = kNoFacet;
    // Whether it was meant to lie on the surfaces that are within kContact of it, as a highlight is.
    bool decal = false;
};

bool shows(const FacetScene& scene, const Subject& subject);

// Returns convex polygons that do not overlap, and that run as the facet does.
std::vector<Polygon> uncovered_parts(const FacetScene& scene, const Subject& subject);

}  // namespace cleave::vectors
