// Counting what each of a batch of planes would do to a patch. Lengths are in floats, in units of the plane thickness.
#pragma once

#include <array>

#include "cleave/bsp/patch.hpp"
#include "cleave/support/simd.hpp"

namespace cleave::bsp_detail {

inline constexpr std::uint32_t kBatchSize = 32;

template <typename T>
struct alignas(32) Batch : std::array<T, kBatchSize> {};

struct PlaneBatch {
    Batch<float> x, y, z, offset;
};

// For each plane, the numbers of three points.
using TripleBatch = std::array<Batch<std::uint32_t>, 3>;

// The Side of a vertex or a face, for each plane.
using SideBatch = Batch<std::uint8_t>;

// Four earlier entries of the list of sides, which or'ed together give the next.
using Merge = std::array<std::uint32_t, kCornerGroup>;

// A patch as a list of sides to work out: one for each point, then one for each merge. The last `faces` merges are the
// faces. Those before gather the corners of faces that have more than four, so that no loop's length varies.
struct Outline {
    std::span<const glm::vec4> points;
    std::span<const Merge> merges;
    std::uint32_t faces = 0;

    std::size_t entries() const { return points.size() + merges.size(); }
};

// Each face counts in one of these.
struct Tallies {
    Batch<std::int32_t> front, back, coplanar, cuts;
};

}  // namespace cleave::bsp_detail

namespace cleave {

// `sides` has room for the outline's entries.
CLEAVE_KERNEL(void tally_planes(const bsp_detail::Outline& outline, const bsp_detail::PlaneBatch& planes,
                                bsp_detail::SideBatch* sides, bsp_detail::Tallies& tallies))

// The third of a triple may be a direction, with w = 0. Points in a line give a plane with everything in front of it.
CLEAVE_KERNEL(void planes_through(const glm::vec4* points, const bsp_detail::TripleBatch& triples,
                                  bsp_detail::PlaneBatch& planes))

}  // namespace cleave
