#pragma once

#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/traversal.hpp"

namespace cleave {

// Frustum::from_matrix in doubles, which keep the far plane accurate when it is much farther than the near one.
Frustum frustum_of(const glm::dmat4& view_projection);

// One bit for each of a frustum's planes that is still to be tested.
using PlaneMask = unsigned;
inline constexpr PlaneMask kAllPlanes = 0x3F;

// The test is conservative: a box that touches the frustum is never outside. It clears the bit of each plane that the
// box is wholly inside, so that what lies within the box can skip it.
inline Containment classify(const Frustum& frustum, const Box& box, PlaneMask& planes) {
    // Covers the rounding of the sums below, relative to their terms.
    constexpr float kRounding = 1e-6F;
    const glm::vec3 center = box.center();
    const glm::vec3 half = box.size() * 0.5F;
    const glm::vec3 padding = (glm::abs(center) + half) * kRounding;
    for (unsigned i = 0; i < 6; ++i) {
        if ((planes >> i & 1U) == 0) continue;
        const Plane& plane = frustum.planes[i];
        const float radius = glm::dot(glm::abs(plane.normal), half + padding);
        const float distance = plane.distance(center);
        if (distance < -radius) return Containment::outside;
        if (distance >= radius) planes &= ~(1U << i);
    }
    return planes == 0 ? Containment::inside : Containment::crossing;
}

// Adds a range to a cull's result, joining it to the last where they meet.
inline void keep_range(Culled& culled, Range range) {
    if (range.count == 0) return;
    if (!culled.ranges.empty() && culled.ranges.back().end() == range.first) {
        culled.ranges.back().count += range.count;
    } else {
        culled.ranges.push_back(range);
    }
}

}  // namespace cleave
