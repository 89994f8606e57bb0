#pragma once

#include <algorithm>
#include <cmath>

#include "cleave/geometry/clip.hpp"

namespace cleave {

// Keeps the part of a convex polygon in which distance(point), a linear function, is not negative. After Sutherland and
// Hodgman, "Reentrant polygon clipping", 1974.
void clip_where(Polygon& polygon, const auto& distance) {
    if (std::all_of(polygon.begin(), polygon.end(), [&](const glm::dvec3& point) { return distance(point) >= 0; }))
        return;

    Polygon kept;
    kept.reserve(polygon.size() + 1);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec3& from = polygon[i];
        const glm::dvec3& to = polygon[(i + 1) % polygon.size()];
        const double from_distance = distance(from);
        const double to_distance = distance(to);
        if (from_distance >= 0) kept.push_back(from);
        if ((from_distance > 0 && to_distance < 0) || (from_distance < 0 && to_distance > 0)) {
            // Interpolate from the end that is nearer to the plane, so that a far end costs no precision.
            kept.push_back(std::abs(from_distance) <= std::abs(to_distance)
                               ? from + (to - from) * (from_distance / (from_distance - to_distance))
                               : to + (from - to) * (to_distance / (to_distance - from_distance)));
        }
    }
    polygon = std::move(kept);
}

}  // namespace cleave
