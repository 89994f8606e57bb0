// Copies triangles from the mesh into the blocks that queries read.
#include "cleave/bvh/query/packed.hpp"
#include "cleave/query/triangle_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"
namespace {

// Each store writes eight lanes, and the next overwrites those that are too many. So this spills beyond the block.
CLEAVE_ALWAYS_INLINE inline void store_rows(const TriangleLanes& triangles, Ints ids, std::size_t count,
                                            std::byte* block) {
    auto* const rows = reinterpret_cast<float*>(block);
    CLEAVE_UNROLL(9)
    for (int row = 0; row < 9; ++row) store(rows + row * count, triangles.corners[row % 3][row / 3]);
    store(reinterpret_cast<std::uint32_t*>(rows + 9 * count), ids | static_cast<std::int32_t>(LeafBlock::kIdMark));
}

}  // namespace

bool pack_leaves(MeshSpans mesh, const Bvh& tree, std::span<const PlacedLeaf> leaves, std::byte* memory) {
    const BvhNode& last = tree.nodes[leaves.back().node];
    for (std::size_t i = tree.nodes[leaves.front().node].first; i < last.first + last.count; ++i)
        prefetch_corners(mesh, tree.references[i]);

    Ints outside{};
    for (const PlacedLeaf& placed : leaves) {
        const BvhNode& leaf = tree.nodes[placed.node];
        std::byte* block = memory + placed.link.offset();
        if (placed.link.kind() == Link::kLongLeaf) {
            const std::uint32_t header[Link::kAlignment / sizeof(std::uint32_t)] = {leaf.count};
            std::memcpy(block, header, sizeof header);
            block += sizeof header;
        }
        for (std::size_t done = 0; done < leaf.count; done += kTrianglesPerBlock) {
            const std::size_t count = std::min<std::size_t>(leaf.count - done, kTrianglesPerBlock);
            std::uint32_t ids[8];
            const std::size_t first = leaf.first + done;
            if (first + 8 <= tree.references.size()) {
                // Spare lanes repeat the last triangle, as next_eight() has them, but with no branch on the count.
                const Ints own = min(lanes_in(0xFF), Ints{} + static_cast<std::int32_t>(count - 1));
                store(ids, permute(load(&tree.references[first]), own));
            } else {
                std::ranges::copy(next_eight(&tree.references[first], count), ids);
            }
            const TriangleLanes triangles = gather_triangles(mesh, ids);
            for (int axis = 0; axis < 3; ++axis)
                outside |= (triangles.low(axis) < leaf.box.min[axis]) | (triangles.high(axis) > leaf.box.max[axis]);
            if (&placed != &leaves.back()) {
                store_rows(triangles, load(ids), count, block);
            } else {
                // What follows the last leaf belongs to another thread.
                alignas(float) std::byte rows[LeafBlock::bytes_for(kTrianglesPerBlock)] = {};
                store_rows(triangles, load(ids), count, rows);
                std::memcpy(block, rows, LeafBlock::padded_bytes_for(count));
            }
            block += LeafBlock::bytes_for(kTrianglesPerBlock);
        }
    }
    return bits(outside) == 0;
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
