#pragma once

#include <limits>

#include "cleave/geometry/box_measures.hpp"

namespace cleave {

// How much a box is padded, so that the box test never culls a triangle that the exact test would accept. It covers the
// rounding of both tests, which is relative to the largest coordinate involved. Padding only lets more triangles
// through to the exact tests, which use no tolerance, so it costs time and changes no answer.
inline float rounding_margin(float magnitude) { return 24 * std::numeric_limits<float>::epsilon() * magnitude; }

// The padding for a query at `point` that has a radius, against coordinates of up to `magnitude`.
inline float padded_radius(float radius, glm::vec3 point, float magnitude) {
    return radius + rounding_margin(magnitude + cleave::magnitude(point) + radius);
}

// The reciprocal of a length, kept finite and above zero. Lengths are scaled by it before they are squared, so that the
// squares neither overflow nor underflow.
inline float safe_reciprocal(float length) {
    return 1 / std::clamp(length, std::numeric_limits<float>::min(), std::numeric_limits<float>::max());
}

}  // namespace cleave
