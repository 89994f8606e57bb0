// The geometry of cells and octants.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "cleave/geometry/box_measures.hpp"
#include "cleave/geometry/triangle.hpp"
#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/octree/octree.hpp"

namespace cleave {

// A set of a cell's octants, as a bit mask.
using Octants = std::uint8_t;

// For each axis, the octants in its low half.
inline constexpr std::array<Octants, 3> kLowOctants{0x55, 0x33, 0x0F};

// A point on a dividing plane goes to the high side.
inline unsigned octant_of(glm::vec3 point, glm::vec3 center) {
    return static_cast<unsigned>(point.x >= center.x) | static_cast<unsigned>(point.y >= center.y) << 1 |
           static_cast<unsigned>(point.z >= center.z) << 2;
}

// The octants that a box touches. Only the three dividing planes are tested, not the cell's outer faces.
inline Octants overlapped_octants(const Box& box, glm::vec3 center) {
    unsigned reached = 0xFF;
    for (int axis = 0; axis < 3; ++axis) {
        reached &= (box.min[axis] <= center[axis] ? kLowOctants[axis] : 0U) |
                   (box.max[axis] >= center[axis] ? 0xFFU ^ kLowOctants[axis] : 0U);
    }
    return static_cast<Octants>(reached);
}

// For Straddle::vertex: the octants that the triangle's corners lie in.
inline Octants octants_of_corners(const Triangle& triangle, glm::vec3 center) {
    Octants octants = 0;
    for (const glm::vec3& corner : triangle) octants |= overlapped_octants({corner, corner}, center);
    return octants;
}

inline bool contains(const Box& cell, const Box& box) {
    return glm::min(cell.min, box.min) == cell.min && glm::max(cell.max, box.max) == cell.max;
}

Box root_cell(MeshSpans mesh, RootShape shape);

}  // namespace cleave
