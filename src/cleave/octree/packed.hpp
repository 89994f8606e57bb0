// How OctreeQueries lays a tree out, and what that takes.
#pragma once

#include <bit>
#include <cstddef>
#include <span>

#include "cleave/geometry/triangle.hpp"
#include "cleave/octree/buffer.hpp"
#include "cleave/octree/octree.hpp"
#include "cleave/support/simd.hpp"

namespace cleave {

// Eight of the mesh's triangles side by side. Spare lanes repeat the last.
struct TriangleBlock {
    float corners[3][3][8];  // by corner, axis and lane
    TriangleId ids[8];

    glm::vec3 corner(int which, int lane) const {
        return {corners[which][0][lane], corners[which][1][lane], corners[which][2][lane]};
    }
    Triangle triangle(int lane) const { return {corner(0, lane), corner(1, lane), corner(2, lane)}; }
};
static_assert(sizeof(TriangleBlock) == 320);

struct TriangleList {
    std::uint32_t first_block;
    std::uint32_t triangles;
};

// A node and its children in one cache line: on a large model, a ray spends its time waiting for memory.
// A leaf of more than kLongestShortList triangles has a Branch too, with no children.
struct Branch {
    // Along each edge of the cell; even, so that the octants meet at a step.
    static constexpr int kSteps = 254;
    static constexpr std::uint32_t kLongestShortList = 127;
    // In `children`, for one that has a Branch. For another, its count of triangles; 0 where there is none.
    static constexpr std::uint8_t kHasBranch = 0x80;
    // How many children's branches a query fetches before it knows which it needs. A surface seldom fills more.
    static constexpr std::uint32_t kFetchedAhead = 6;

    // The low then the high end, by axis and octant, of what the child holds within its cell.
    std::uint8_t bounds[2][3][8];
    std::uint8_t children[8];
    // The children's branches follow each other, and so do the blocks of the rest.
    std::uint32_t first_branch;
    std::uint32_t first_block : 31;
    std::uint32_t has_own : 1;

    std::uint32_t branch_of(unsigned octant) const {
        return first_branch + sum_of_bytes(before(octant) >> 7 & kEachByte);
    }

    TriangleList list_of(unsigned octant) const {
        const std::uint64_t blocks = ((before(octant) & kEachByte * 0x7F) + kEachByte * 7) >> 3 & kEachByte * 0x1F;
        return {first_block + sum_of_bytes(blocks), children[octant]};
    }

private:
    static constexpr std::uint64_t kEachByte = 0x0101010101010101;

    static std::uint32_t sum_of_bytes(std::uint64_t bytes) {
        return static_cast<std::uint32_t>(bytes * kEachByte >> 56);
    }

    // The bytes of `children` below an octant's.
    std::uint64_t before(unsigned octant) const {
        static_assert(std::endian::native == std::endian::little);
        return std::bit_cast<std::uint64_t>(children) & ((std::uint64_t{1} << 8 * octant) - 1);
    }
};
static_assert(sizeof(Branch) == 64);

// What few queries read of a Branch.
struct BranchNotes {
    NodeId first_child;  // with child_mask, as in the OctreeNode: for observers
    std::uint8_t child_mask;
    TriangleList own;

    NodeId child(unsigned octant) const {
        return OctreeNode{.first_child = first_child, .child_mask = child_mask}.child(octant);
    }
};

// Bounds are measured in the steps of the root's Branch, in which every cell's corners are exact floats.
struct PackedOctree {
    Buffer<Branch> branches;  // the first has the root as its first child, and a cell of twice the size
    Buffer<BranchNotes> notes;
    Buffer<TriangleBlock> blocks;
    glm::vec3 origin{0};
    glm::vec3 step{1};
    float magnitude = 0;  // of the root

    glm::vec3 in_steps(glm::vec3 point) const { return (point - origin) / step; }
};

inline constexpr std::size_t kBranchBytes = sizeof(Branch) + sizeof(BranchNotes);

constexpr std::size_t blocks_for(std::size_t triangles) { return (triangles + 7) / 8; }

constexpr std::size_t bytes_of_packed_node(std::size_t triangles, bool inner) {
    return blocks_for(triangles) * sizeof(TriangleBlock) +
           (inner || triangles > Branch::kLongestShortList ? kBranchBytes : 0);
}

// How many triangles are packed for a node. Pieces are packed as their sources, so that cuts leave no cracks.
inline std::uint32_t packed_triangles(const OctreeNode& node) {
    return node.child_mask == 0 ? node.triangles : node.own;
}

// Fills blocks with the triangles, and returns the box around them.
CLEAVE_KERNEL(Box pack_triangles(const Mesh& mesh, std::span<const TriangleId> ids, TriangleBlock* blocks))

// Brings the triangles into the cache.
CLEAVE_KERNEL(void fetch_triangles(const Mesh& mesh, std::span<const TriangleId> ids))

PackedOctree pack_octree(const Mesh& mesh, const Octree& tree, Progress& progress);

}  // namespace cleave
