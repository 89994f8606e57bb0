#include "cleave/octree/packed.hpp"
#include "cleave/octree/triangle_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/support/kernel_begin.inc"
namespace {

float least_lane(Floats lanes) {
    lanes = min(lanes, __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3));
    lanes = min(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5));
    return min(lanes, __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

}  // namespace

void fetch_triangles(const Mesh& mesh, std::span<const TriangleId> ids) {
    const MeshArrays arrays(mesh);
    for (const TriangleId id : ids) prefetch_corners(arrays, id);
}

Box pack_triangles(const Mesh& mesh, std::span<const TriangleId> ids, TriangleBlock* blocks) {
    const MeshArrays arrays(mesh);
    Floats low[3] = {splat(kInfinity), splat(kInfinity), splat(kInfinity)};
    Floats high[3] = {-low[0], -low[1], -low[2]};
    for (std::size_t first = 0; first < ids.size(); first += 8) {
        const std::array<TriangleId, 8> eight = next_eight(&ids[first], ids.size() - first);
        const TriangleLanes triangles = gather_triangles(arrays, eight.data());
        TriangleBlock& block = blocks[first / 8];
        for (int axis = 0; axis < 3; ++axis) {
            for (int corner = 0; corner < 3; ++corner)
                store(block.corners[corner][axis], triangles.corners[corner][axis]);
            low[axis] = min(low[axis], triangles.low(axis));
            high[axis] = max(high[axis], triangles.high(axis));
        }
        std::memcpy(block.ids, eight.data(), sizeof eight);
    }
    return {{least_lane(low[0]), least_lane(low[1]), least_lane(low[2])},
            {-least_lane(-high[0]), -least_lane(-high[1]), -least_lane(-high[2])}};
}

#include "cleave/support/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
