// Copies triangles from the mesh into the blocks that queries read.
#include "cleave/octree/query/packed.hpp"
#include "cleave/query/triangle_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"

void prefetch_triangles(MeshSpans mesh, std::span<const TriangleId> ids) {
    for (const TriangleId id : ids) prefetch_corners(mesh, id);
}

Box pack_triangles(MeshSpans mesh, std::span<const TriangleId> ids, TriangleBlock* blocks) {
    Floats low[3] = {splat(kInfinity), splat(kInfinity), splat(kInfinity)};
    Floats high[3] = {-low[0], -low[1], -low[2]};
    for (std::size_t first = 0; first < ids.size(); first += 8) {
        const std::array<TriangleId, 8> eight = next_eight(&ids[first], ids.size() - first);
        const TriangleLanes triangles = gather_triangles(mesh, eight.data());
        TriangleBlock& block = blocks[first / 8];
        for (int axis = 0; axis < 3; ++axis) {
            for (int corner = 0; corner < 3; ++corner)
                store(block.corners[corner][axis], triangles.corners[corner][axis]);
            low[axis] = min(low[axis], triangles.low(axis));
            high[axis] = max(high[axis], triangles.high(axis));
        }
        std::memcpy(block.ids, eight.data(), sizeof eight);
    }
    return {{min_lane(low[0]), min_lane(low[1]), min_lane(low[2])},
            {-min_lane(-high[0]), -min_lane(-high[1]), -min_lane(-high[2])}};
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
