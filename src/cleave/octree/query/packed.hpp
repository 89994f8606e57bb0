// The octree as OctreeQueries lays it out for speed. walk_lanes.hpp traverses it.
//
// On a large model a ray spends most of its time waiting for memory, so the layout minimises cache lines. Each inner
// node is a Branch of one cache line, which holds the bounds of all eight children, quantised to a byte. One vector
// test then culls the children without touching them. A small leaf has no record of its own, only a triangle count in
// its parent. Triangles are copied into blocks of eight, so that testing them follows no index.
//
// A Branch stores no pointer for each child. Its children's branches are consecutive, and so are its leaves' blocks, so
// a child is found by adding up the entries of `children` before its own. Here B stands for kHasBranch:
//
//   octant        0   1   2   3   4   5   6   7
//   children    [ B | 0 | 11| B | 0 | 3 | 0 | B ]
//
//   branches    ... [octant 0] [octant 3] [octant 7] ...
//                    ^ first_branch
//   blocks      ... [8 of octant 2] [3 of octant 2] [3 of octant 5] ...
//                    ^ first_block
#pragma once

#include <bit>
#include <cstddef>
#include <span>

#include "cleave/geometry/triangle.hpp"
#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/octree/octree.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/support/buffer.hpp"

namespace cleave {

// Eight of the mesh's triangles, as a structure of arrays. Spare lanes repeat the last triangle.
struct TriangleBlock {
    float corners[3][3][8];  // indexed [corner][axis][lane]
    TriangleId ids[8];

    const float* row(std::size_t corner, std::size_t axis) const { return corners[corner][axis]; }
    glm::vec3 corner(int which, int lane) const {
        return {corners[which][0][lane], corners[which][1][lane], corners[which][2][lane]};
    }
    Triangle triangle(int lane) const { return {corner(0, lane), corner(1, lane), corner(2, lane)}; }
    TriangleId id(int lane) const { return ids[lane]; }
};
static_assert(sizeof(TriangleBlock) == 320);

// A node's triangles, in consecutive blocks.
struct TriangleList {
    std::uint32_t first_block;
    std::uint32_t triangles;
};

// An inner node, with the bounds of its children. A leaf of more than kMaxSmallLeafSize triangles has a Branch too,
// with no children.
struct Branch {
    // Bounds are quantised to this many steps along each edge of the cell. It is even, so octants meet on a step.
    static constexpr int kSteps = 254;
    // The largest triangle count that an entry of `children` can hold.
    static constexpr std::uint32_t kMaxSmallLeafSize = 127;
    // The entry of `children` for a child that has a Branch.
    static constexpr std::uint8_t kHasBranch = 0x80;
    // How many child branches a query prefetches before it knows which it needs. A surface seldom fills more octants.
    static constexpr std::uint32_t kPrefetchedChildren = 6;

    // Tight bounds of each child's triangles, clipped to the child's cell, indexed [min or max][axis][octant].
    std::uint8_t bounds[2][3][8];
    // For each octant, kHasBranch or the leaf's triangle count, which is 0 if there is no child.
    std::uint8_t children[8];
    std::uint32_t first_branch;
    std::uint32_t first_block : 31;
    std::uint32_t has_own : 1;  // whether the node itself holds triangles; BranchColdData lists them

    // The index of a child's Branch, for a child that has one.
    std::uint32_t branch_of(unsigned octant) const {
        return first_branch + sum_of_bytes(before(octant) >> 7 & kEachByte);
    }

    // The triangles of a child that has no Branch.
    TriangleList list_of(unsigned octant) const {
        // This computes (count + 7) / 8 in all bytes at once. Masking with 0x7F turns kHasBranch into a count of 0.
        const std::uint64_t blocks = ((before(octant) & kEachByte * 0x7F) + kEachByte * 7) >> 3 & kEachByte * 0x1F;
        return {first_block + sum_of_bytes(blocks), children[octant]};
    }

private:
    static constexpr std::uint64_t kEachByte = 0x0101010101010101;

    static std::uint32_t sum_of_bytes(std::uint64_t bytes) {
        return static_cast<std::uint32_t>(bytes * kEachByte >> 56);
    }

    // `children` as one word, with the entries from the given octant onward set to zero.
    std::uint64_t before(unsigned octant) const {
        static_assert(std::endian::native == std::endian::little);
        return std::bit_cast<std::uint64_t>(children) & ((std::uint64_t{1} << 8 * octant) - 1);
    }
};
static_assert(sizeof(Branch) == 64);

// The fields of a Branch that queries seldom read, kept apart so that a Branch fits a cache line.
struct BranchColdData {
    NodeId first_child;  // this and child_mask are copied from the OctreeNode, to name nodes for an observer
    std::uint8_t child_mask;
    TriangleList own;

    NodeId child(unsigned octant) const {
        return OctreeNode{.first_child = first_child, .child_mask = child_mask}.child(octant);
    }
};

// Queries measure positions in the quantisation steps of the root's Branch, in which every cell's corners are exact
// floats. in_steps() converts a point to that space.
struct PackedOctree {
    // The first is a parent for the root, which it holds in octant 0, so that the root is tested like any other child.
    Buffer<Branch> branches;
    Buffer<BranchColdData> cold_data;  // one for each Branch
    Buffer<TriangleBlock> blocks;
    glm::vec3 origin{0};  // the root's minimum corner
    glm::vec3 step{1};    // the root's size divided by Branch::kSteps
    float magnitude = 0;  // the largest absolute coordinate of the root

    glm::vec3 in_steps(glm::vec3 point) const { return (point - origin) / step; }
};

inline constexpr std::size_t kBranchBytes = sizeof(Branch) + sizeof(BranchColdData);

constexpr std::size_t blocks_for(std::size_t triangles) { return (triangles + 7) / 8; }

constexpr std::size_t bytes_of_packed_node(std::size_t triangles, bool inner) {
    return blocks_for(triangles) * sizeof(TriangleBlock) +
           (inner || triangles > Branch::kMaxSmallLeafSize ? kBranchBytes : 0);
}

// How many triangles are packed for a node. A cut piece is packed as its whole source triangle, so that rays find no
// cracks along the cuts.
inline std::uint32_t packed_triangles(const OctreeNode& node) {
    return node.child_mask == 0 ? node.triangles : node.own;
}

// Fills blocks with the triangles, and returns the box around them.
CLEAVE_KERNEL(Box pack_triangles(MeshSpans mesh, std::span<const TriangleId> ids, TriangleBlock* blocks))

// Prefetches the triangles' corners into the cache.
CLEAVE_KERNEL(void prefetch_triangles(MeshSpans mesh, std::span<const TriangleId> ids))

PackedOctree pack_octree(MeshSpans mesh, const Octree& tree, Progress& progress);

}  // namespace cleave
