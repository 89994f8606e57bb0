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

inline double magnitude(glm::dvec3 point) {
    return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
}

// The faces count as inside. A coordinate that is NaN does not.
inline bool contains(const Box& outer, const Box& inner) {
    return glm::all(glm::greaterThanEqual(inner.min, outer.min)) && glm::all(glm::lessThanEqual(inner.max, outer.max));
}
inline bool contains(const Box& box, glm::vec3 point) { return contains(box, Box{point, point}); }

// Corners and octants are numbered alike: bits 0, 1 and 2 are set for the high side in x, y and z.
inline glm::vec3 box_corner(const Box& box, int number) {
    return glm::mix(box.min, box.max, glm::bvec3((number & 1) != 0, (number & 2) != 0, (number & 4) != 0));
}

// A point on a dividing plane goes to the high side.
inline unsigned octant_of(glm::vec3 point, glm::vec3 center) {
    return static_cast<unsigned>(point.x >= center.x) | static_cast<unsigned>(point.y >= center.y) << 1 |
           static_cast<unsigned>(point.z >= center.z) << 2;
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
