// How OctreeQueries lays a tree out, and what that takes.
#pragma once

#include <array>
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

struct Link {
    std::uint32_t index;      // of a Branch, or of the first TriangleBlock
    std::uint32_t triangles;  // 0 for a Branch
};

// An inner node, with a lane for each octant.
struct Branch {
    // The low then the high end, by axis, of what the child holds within its cell. Empty where it holds nothing.
    float bounds[2][3][8];
    Link children[8];
};
static_assert(sizeof(Branch) == 256);

// What few queries read of a Branch.
struct BranchNotes {
    std::array<NodeId, 8> children;  // for observers
    Link own;                        // under Straddle::enclose
};

struct PackedOctree {
    Buffer<Branch> branches;  // the first is above the root, which is its first child
    Buffer<BranchNotes> notes;
    Buffer<TriangleBlock> blocks;
    bool branches_hold_triangles = false;
    float magnitude = 0;  // of the root
};

inline constexpr std::size_t kBranchBytes = sizeof(Branch) + sizeof(BranchNotes);

constexpr std::size_t blocks_for(std::size_t triangles) { return (triangles + 7) / 8; }

// How many triangles are packed for a node. Pieces are packed as their sources, so that cuts leave no cracks.
inline std::uint32_t packed_triangles(const OctreeNode& node) {
    return node.child_mask == 0 ? node.triangles : node.own;
}

// Fills blocks with the triangles, and returns the box around them.
CLEAVE_KERNEL(Box pack_triangles(const Mesh& mesh, std::span<const TriangleId> ids, TriangleBlock* blocks))

PackedOctree pack_octree(const Mesh& mesh, const Octree& tree, Progress& progress);

}  // namespace cleave
