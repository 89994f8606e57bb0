#pragma once

#include <algorithm>

#include "cleave/geometry/box_measures.hpp"
#include "cleave/geometry/triangle.hpp"

namespace cleave {

inline double longest_edge(const Triangle& triangle) {
    const auto length = [&](int i, int j) { return glm::distance(glm::dvec3(triangle[i]), glm::dvec3(triangle[j])); };
    return std::max({length(0, 1), length(1, 2), length(2, 0)});
}

// How far rounding to floats may have moved a triangle's corners.
inline double rounding_of(const Triangle& triangle) {
    constexpr double kFewUlps = 4e-7;
    return kFewUlps * magnitude(bounds(triangle));
}

}  // namespace cleave
