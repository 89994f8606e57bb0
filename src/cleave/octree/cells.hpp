// The geometry of cells and octants.
#pragma once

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

Box root_cell(MeshSpans mesh, RootShape shape);

// Each node's cell.
std::vector<Box> node_cells(const Octree& tree);

}  // namespace cleave
