#pragma once

#include <cmath>
#include <glm/vec3.hpp>
#include <span>

#include "cleave/geometry/box_measures.hpp"
#include "cleave/import/common/limits.hpp"

namespace cleave {

// Whether every coordinate is within kMaxCoordinate. It is false for NaN.
inline bool is_valid_position(glm::dvec3 p) {
    return std::abs(p.x) <= kMaxCoordinate && std::abs(p.y) <= kMaxCoordinate && std::abs(p.z) <= kMaxCoordinate;
}

// Chooses the origin that a mesh's float positions are relative to. It is zero unless the bulk of the vertices (all but
// the outliers) lies more than four of its own diagonals from zero. It is then near their median, so that an outlier
// loses only its own precision. It examines a fixed-size sample, so it takes constant time.
glm::dvec3 choose_origin(std::span<const glm::dvec3> positions);

}  // namespace cleave
