// Eight triangles at a time, for kernels only.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/simd/lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"

// Eight triangles, one in each lane.
struct TriangleLanes {
    Floats corners[3][3];  // indexed [corner][axis]

    // The two ends of each triangle's bounding box.
    Floats low(int axis) const { return min(corners[0][axis], min(corners[1][axis], corners[2][axis])); }
    Floats high(int axis) const { return max(corners[0][axis], max(corners[1][axis], corners[2][axis])); }
};

// The next eight ids. Where fewer remain, the last one is repeated to fill the spare lanes.
inline std::array<TriangleId, 8> next_eight(const TriangleId* ids, std::size_t remaining) {
    std::array<TriangleId, 8> eight;
    if (remaining >= 8) {
        std::memcpy(eight.data(), ids, sizeof eight);
    } else {
        for (std::size_t lane = 0; lane < 8; ++lane) eight[lane] = ids[std::min(lane, remaining - 1)];
    }
    return eight;
}

// Call this in a loop of its own, before the loop that uses the triangles. A loop so small keeps many more cache misses
// in flight at once.
inline void prefetch_corners(MeshSpans mesh, TriangleId id) {
    const glm::uvec3& triangle = mesh.triangles[id];
    for (int corner = 0; corner < 3; ++corner) simd::prefetch(&mesh.positions[triangle[corner]]);
}

CLEAVE_ALWAYS_INLINE inline TriangleLanes gather_triangles(MeshSpans mesh, const TriangleId* eight) {
    TriangleLanes lanes;
    CLEAVE_UNROLL(3)
    for (int corner = 0; corner < 3; ++corner) {
        Floats* const axes = lanes.corners[corner];
        gather([&](int lane) { return &mesh.positions[mesh.triangles[eight[lane]][corner]]; }, axes[0], axes[1],
               axes[2]);
    }
    return lanes;
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
