// The vector parts of sorting a cell's triangles into its octants.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "cleave/octree/cells.hpp"
#include "cleave/support/simd.hpp"

namespace cleave {

// A triangle's box in steps of a Grid: x, y and z have kBits each. At a third of the size of a box of floats, a
// model's boxes stay in the cache from level to level.
struct GridBox {
    std::uint32_t low;
    std::uint32_t high;
};

// Rounds boxes outward. Rounding never swaps two values, so where a GridBox lies to one side of a point's, the
// box lies to that side of the point.
struct Grid {
    static constexpr int kBits = 10;
    static constexpr int kLastStep = (1 << kBits) - 1;
    // In steps. A dividing plane, which lies between two steps but for rounding, thus gets one on either side.
    static constexpr float kOutward = 1.0F / 64;

    glm::vec3 origin;
    glm::vec3 steps_per_unit;

    explicit Grid(const Box& root)
        : origin(root.min),
          steps_per_unit(glm::min(float{1 << kBits} / root.size(), std::numeric_limits<float>::max())) {}
};

// The kernels take eight at a time. A list of ids that they read, and any list that they write, needs this much room
// past its end, and a list of Octants must be rounded up to a multiple of it.
inline constexpr std::size_t kSpareLanes = 8;

// Writes the boxes of a range of the mesh's triangles to boxes[range.first] onward. Only the last range may be of a
// length that is no multiple of eight.
CLEAVE_KERNEL(void fill_grid_boxes(const Mesh& mesh, const Grid& grid, Range range, GridBox* boxes))

// Writes the octants that each triangle's GridBox reaches. Lists the places in `ids` of those that reach several, and
// returns how many they are.
CLEAVE_KERNEL(std::size_t reach_octants(const Grid& grid, const GridBox* boxes, std::span<const TriangleId> ids,
                                        glm::vec3 center, Octants* octants, std::uint32_t* unsure))

// Straddle::overlap, for the triangles at the listed places. One that comes within `slack` of an octant, and whose box
// touches it, counts as touching it.
CLEAVE_KERNEL(void touch_octants(const Mesh& mesh, const TriangleId* ids, std::span<const std::uint32_t> places,
                                 const Box& cell, float slack, Octants* octants))

CLEAVE_KERNEL(std::array<std::uint32_t, 8> count_octants(const Octants* octants, std::size_t count))

// Copies the ids that go to one octant, in order.
CLEAVE_KERNEL(void select_octant(std::span<const TriangleId> ids, const Octants* octants, unsigned octant,
                                 TriangleId* selected))

}  // namespace cleave
