// Eight triangles at a time, for the octree's kernels only.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "cleave/mesh/mesh.hpp"
#include "cleave/support/lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/support/kernel_begin.inc"

// Plain pointers, which unlike a Mesh's vectors need not be read again after every store.
struct MeshArrays {
    const glm::vec3* positions;
    const glm::uvec3* triangles;

    explicit MeshArrays(const Mesh& mesh) : positions(mesh.positions.data()), triangles(mesh.triangles.data()) {}
};

struct TriangleLanes {
    Floats corners[3][3];  // by corner, then axis

    Floats low(int axis) const { return min(corners[0][axis], min(corners[1][axis], corners[2][axis])); }
    Floats high(int axis) const { return max(corners[0][axis], max(corners[1][axis], corners[2][axis])); }
};

constexpr Ints kLaneNumbers{0, 1, 2, 3, 4, 5, 6, 7};

// The lanes that hold something when `left` items remain, a bit for each.
inline unsigned filled_lanes(std::size_t left) { return (1U << std::min<std::size_t>(left, 8)) - 1; }

// GCC sends a memcpy of this size through the stack.
using LooseInts = std::int32_t __attribute__((vector_size(32), aligned(4), may_alias));
inline Ints load_ints(const std::uint32_t* eight) { return *reinterpret_cast<const LooseInts*>(eight); }
inline void store_ints(std::uint32_t* eight, Ints lanes) { *reinterpret_cast<LooseInts*>(eight) = lanes; }

// The next eight ids. Where fewer are left, the last one fills the spare lanes.
inline std::array<TriangleId, 8> next_eight(const TriangleId* ids, std::size_t left) {
    std::array<TriangleId, 8> eight;
    if (left >= 8) {
        std::memcpy(eight.data(), ids, sizeof eight);
    } else {
        for (std::size_t lane = 0; lane < 8; ++lane) eight[lane] = ids[std::min(lane, left - 1)];
    }
    return eight;
}

// Starts fetching the triangles' corners. A loop this small has many more loads under way at once than one that works
// on them.
inline void prefetch_corners(MeshArrays mesh, TriangleId id) {
    const glm::uvec3& triangle = mesh.triangles[id];
    for (int corner = 0; corner < 3; ++corner) __builtin_prefetch(&mesh.positions[triangle[corner]]);
}

[[gnu::always_inline]] inline TriangleLanes gather_triangles(MeshArrays mesh, const TriangleId* eight) {
    TriangleLanes lanes;
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; ++corner) {
        Floats* axes = lanes.corners[corner];
#ifdef CLEAVE_LANES_AVX2
        const __m128i three = _mm_setr_epi32(-1, -1, -1, 0);
        __m256 rows[4];
#pragma GCC unroll 4
        for (int row = 0; row < 4; ++row) {
            const glm::vec3& low = mesh.positions[mesh.triangles[eight[row]][corner]];
            const glm::vec3& high = mesh.positions[mesh.triangles[eight[row + 4]][corner]];
            rows[row] = _mm256_set_m128(_mm_maskload_ps(&high.x, three), _mm_maskload_ps(&low.x, three));
        }
        const __m256 xy01 = _mm256_unpacklo_ps(rows[0], rows[1]);
        const __m256 xy23 = _mm256_unpacklo_ps(rows[2], rows[3]);
        axes[0] = _mm256_shuffle_ps(xy01, xy23, 0x44);
        axes[1] = _mm256_shuffle_ps(xy01, xy23, 0xEE);
        axes[2] = _mm256_shuffle_ps(_mm256_unpackhi_ps(rows[0], rows[1]), _mm256_unpackhi_ps(rows[2], rows[3]), 0x44);
#else
        float values[3][8];
        for (int lane = 0; lane < 8; ++lane) {
            const glm::vec3& position = mesh.positions[mesh.triangles[eight[lane]][corner]];
            for (int axis = 0; axis < 3; ++axis) values[axis][lane] = position[axis];
        }
        for (int axis = 0; axis < 3; ++axis) axes[axis] = load(values[axis]);
#endif
    }
    return lanes;
}

#include "cleave/support/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
