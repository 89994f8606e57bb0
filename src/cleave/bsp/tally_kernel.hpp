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

struct PointBatch {
    Batch<float> x, y, z;
};

struct Tallies {
    Batch<std::int32_t> front, back, coplanar;  // whole faces
    Batch<std::int32_t> growth;                 // triangles added: one for each edge of each face that is crossed
};

}  // namespace cleave::bsp_detail

namespace cleave {

// `points` stand for the patch's vertices, and `sides` receives the Side of each.
CLEAVE_KERNEL(void tally_planes(const bsp_detail::Patch& patch, const glm::vec3* points,
                                const bsp_detail::PlaneBatch& planes, bsp_detail::Batch<std::uint8_t>* sides,
                                bsp_detail::Tallies& tallies))

// Three points in a line give a plane that has everything in front of it.
CLEAVE_KERNEL(void planes_through(const std::array<bsp_detail::PointBatch, 3>& points, bsp_detail::PlaneBatch& planes))

}  // namespace cleave
