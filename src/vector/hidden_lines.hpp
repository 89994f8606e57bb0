// Hidden-line removal after Roberts, "Machine perception of three-dimensional solids", 1963: each facet hides one
// interval of a segment, which follows from linear inequalities. No pixel is sampled.
#pragma once

#include "vector/screen_index.hpp"

namespace cleave::vectors {

// A stretch over which a segment lies in a facet.
struct Contact {
    Overlap overlap;
    std::uint32_t facet;
};

// Returns the parts of the segment that no facet hides, in order. A segment that lies in a facet, to within kContact,
// is not hidden by it. One that has no length in the picture is a point, and is visible wholly or not at all.
// If any part is visible, `contacts` receives at least all those that it has.
std::vector<Interval> visible_parts(const FacetScene& scene, const ScreenSegment& segment,
                                    const FacetFilter& hides = {}, std::vector<Contact>* contacts = nullptr);

// Returns the rest of the segment.
std::vector<Interval> other_parts(const std::vector<Interval>& parts);

}  // namespace cleave::vectors
