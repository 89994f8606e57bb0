// The vector kernels that classify a cell's triangles by the octants that they overlap.
#pragma once

#include <array>
#include <span>

#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/octree/cells.hpp"
#include "cleave/simd/dispatch.hpp"

namespace cleave {

// A triangle's bounding box, quantised to a Grid. Each corner packs x, y and z into Grid::kBits each. It is a third of
// the size of a box of floats, so a model's boxes stay in the cache from one level of the build to the next.
struct GridBox {
    std::uint32_t low;
    std::uint32_t high;
};

// A uniform grid over the root cell, to which boxes are rounded outward. Quantising never swaps two values, so if a
// GridBox lies to one side of a quantised point, the true box lies to that side of the true point.
struct Grid {
    static constexpr int kBits = 10;
    static constexpr int kLastStep = (1 << kBits) - 1;
    // The margin, in grid steps, that is added before rounding. Apart from rounding error, a cell's dividing plane lies
    // exactly between two steps, and with the margin it quantises to the step on either side.
    static constexpr float kOutward = 1.0F / 64;

    glm::vec3 origin;
    glm::vec3 steps_per_unit;

    explicit Grid(const Box& root)
        : origin(root.min),
          steps_per_unit(glm::min(float{1 << kBits} / root.size(), std::numeric_limits<float>::max())) {}
};

// The kernels work on eight triangles at a time. A list of ids that they read, and any list that they write, needs this
// much room past its end. The length of a list of Octants must be rounded up to a multiple of it.
inline constexpr std::size_t kSpareLanes = 8;

// Writes the boxes of a range of the mesh's triangles to boxes[range.first] onward. The length of every range but the
// mesh's last must be a multiple of eight.
CLEAVE_KERNEL(void fill_grid_boxes(MeshSpans mesh, const Grid& grid, Range range, GridBox* boxes))

// Writes the set of octants that each triangle's GridBox overlaps. The triangles that overlap several need an exact
// test: their indices in `ids` are written to `straddling`, and their count is returned.
CLEAVE_KERNEL(std::size_t classify_boxes(const Grid& grid, const GridBox* boxes, std::span<const TriangleId> ids,
                                         glm::vec3 center, Octants* octants, std::uint32_t* straddling))

// The exact test for Straddle::overlap: writes the set of octants that each triangle ids[indices[i]] overlaps. A
// triangle also counts if it comes within `slack` of an octant and its bounding box touches that octant.
CLEAVE_KERNEL(void classify_triangles(MeshSpans mesh, const TriangleId* ids, std::span<const std::uint32_t> indices,
                                      const Box& cell, float slack, Octants* octants))

// Counts how many triangles go to each octant.
CLEAVE_KERNEL(std::array<std::uint32_t, 8> count_octants(const Octants* octants, std::size_t count))

// Copies the ids of the triangles that go to one octant, keeping their order.
CLEAVE_KERNEL(void select_octant(std::span<const TriangleId> ids, const Octants* octants, unsigned octant,
                                 TriangleId* selected))

}  // namespace cleave
