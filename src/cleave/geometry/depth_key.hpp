#pragma once

#include <bit>
#include <cstdint>
#include <glm/geometric.hpp>

#include "cleave/geometry/traversal.hpp"

namespace cleave {

// An integer key for a depth sort: the farther the point, the smaller its key. It relies on floats of one sign being
// ordered as their bits are.
inline std::uint32_t far_first_key(glm::dvec3 point, const Viewpoint& viewpoint) {
    const double depth = viewpoint.direction ? glm::dot(point, glm::dvec3(*viewpoint.direction))
                                             : glm::distance(point, glm::dvec3(viewpoint.eye));
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(depth) + 0.0F);  // adding 0 turns -0 into 0
    return (bits >> 31) != 0 ? bits : ~bits & 0x7FFFFFFFU;
}

}  // namespace cleave
