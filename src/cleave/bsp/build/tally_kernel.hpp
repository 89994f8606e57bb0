// Rates a batch of candidate splitting planes at once, by counting the faces in front of, behind, in and across each.
// Lengths are floats, in units of the plane thickness.
#pragma once

#include <array>

#include "cleave/bsp/build/face_set.hpp"
#include "cleave/simd/dispatch.hpp"

namespace cleave::bsp_detail {

inline constexpr std::uint32_t kBatchSize = 32;

// One value for each plane of a batch.
template <typename T>
struct alignas(32) Batch : std::array<T, kBatchSize> {};

struct PlaneBatch {
    Batch<float> x, y, z, offset;
};

// For each plane, the indices of three points.
using TripleBatch = std::array<Batch<std::uint32_t>, 3>;

// The Side of a vertex or a face, for each plane.
using SideBatch = Batch<std::uint8_t>;

// The indices of four earlier entries in the list of sides. Their bitwise or is the next entry.
using Merge = std::array<std::uint32_t, kCornerGroup>;

// A set of faces, as a recipe for a list of sides: one entry for each point, then one for each merge. The last `faces`
// merges are the faces themselves. The earlier merges combine the corners of faces that have more than four, so that
// every step takes four inputs and the loop has no branch to mispredict.
struct MergeList {
    std::span<const glm::vec4> points;
    std::span<const Merge> merges;
    std::uint32_t faces = 0;

    std::size_t entries() const { return points.size() + merges.size(); }
};

// For each plane, how many faces lie in front of it, behind it, in it and across it.
struct Tallies {
    Batch<std::int32_t> front, back, coplanar, cuts;
};

}  // namespace cleave::bsp_detail

namespace cleave {

// Fills `sides`, which must have room for list.entries(), and `tallies`.
CLEAVE_KERNEL(void tally_planes(const bsp_detail::MergeList& list, const bsp_detail::PlaneBatch& planes,
                                bsp_detail::SideBatch* sides, bsp_detail::Tallies& tallies))

// Computes the plane through each triple of points. The third point may be a direction, with w = 0. Collinear points
// give a plane that has everything in front of it.
CLEAVE_KERNEL(void planes_through(const glm::vec4* points, const bsp_detail::TripleBatch& triples,
                                  bsp_detail::PlaneBatch& planes))

}  // namespace cleave
