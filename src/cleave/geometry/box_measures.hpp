#pragma once

#include <algorithm>
#include <cmath>

#include "cleave/geometry/shapes.hpp"

namespace cleave {

inline float max_component(glm::vec3 vector) { return std::max(vector.x, std::max(vector.y, vector.z)); }

// The largest absolute coordinate in a box. Rounding errors within the box are proportional to it.
inline float magnitude(const Box& box) { return max_component(glm::max(-box.min, box.max)); }

inline float magnitude(glm::vec3 point) {
    return max_component({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
}

// Half of the surface area, in a double, which no product of floats overflows.
inline double half_area(const Box& box) {
    const glm::dvec3 size(box.size());
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

// The chance that a random line which meets `outer` also meets `inner`, a box within it. It is the ratio of their
// surface areas, which is the fact behind the surface area heuristic.
inline double hit_probability(const Box& inner, const Box& outer) {
    const double whole = half_area(outer);
    return whole > 0 ? half_area(inner) / whole : 1;
}

}  // namespace cleave
