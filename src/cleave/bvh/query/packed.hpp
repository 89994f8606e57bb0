// The BVH as BvhQueries lays it out for speed. walk_lanes.hpp traverses it.
//
// The binary tree is collapsed into nodes of up to eight children, whose boxes one vector test covers. The leaves stay
// as they are, and hold copies of their triangles, so that testing them follows no index. All of it lies in one piece
// of memory, the nodes first and then the leaves, each in depth-first order.
#pragma once

#include <cstring>
#include <span>

#include "cleave/bvh/bvh.hpp"
#include "cleave/geometry/triangle.hpp"
#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/support/buffer.hpp"

namespace cleave {

inline constexpr std::uint32_t kTrianglesPerBlock = 8;

// A Link reaches this far, which is enough for one leaf of kMostBvhTriangles.
inline constexpr std::uint64_t kMostPackedBytes = std::uint64_t{1} << 32;
inline constexpr std::uint32_t kMostBvhTriangles = 100'000'000;

// Leads to a WideNode or to a leaf. It is an offset in bytes, which is a multiple of 16, plus the kind of its target.
struct Link {
    static constexpr std::uint32_t kAlignment = 16;

    // The kinds from 1 to kTrianglesPerBlock are leaves of one LeafBlock, with that many triangles.
    static constexpr std::uint32_t kNode = 0;
    // A leaf of several blocks, all full but the last. Its number of triangles comes first, in kAlignment bytes.
    static constexpr std::uint32_t kLongLeaf = 9;
    // This leads nowhere. It marks the bottom of a traversal's stack.
    static constexpr std::uint32_t kEnd = 10;

    std::uint32_t bits;

    std::uint32_t kind() const { return bits % kAlignment; }
    std::uint32_t offset() const { return bits - kind(); }
};

// An unused lane has an empty box.
struct WideNode {
    // Eight children's lowest x, then their highest x, and the same for y and z. Each box is widened by the
    // rounding_margin() of its own coordinates.
    float bounds[3 * 2 * 8];
    std::uint32_t links[8];
    NodeId binary_ids[8];  // each child's id in the binary tree, or kNoNode; only an observer needs them

    // The place in `bounds` of the low (0) or high (1) faces along an axis.
    static constexpr std::uint8_t faces(unsigned axis, unsigned end) {
        return static_cast<std::uint8_t>(16 * axis + 8 * end);
    }
};
static_assert(sizeof(WideNode) == 256);

// Up to eight triangles, as a structure of arrays: nine rows of coordinates, indexed [axis][corner], and a row of ids.
// Each row is only as long as the block has triangles, so no memory is spent on spare lanes. A vector load of a row
// reads on into the next, and those lanes are ignored.
struct LeafBlock {
    static constexpr std::size_t kRows = 10;
    // This bit is set in each id, so that an ignored lane is never a subnormal float, which would slow the arithmetic.
    static constexpr std::uint32_t kIdMark = 1U << 30;

    const float* rows;
    std::size_t count;

    static constexpr std::size_t bytes_for(std::size_t count) { return count * kRows * sizeof(float); }
    // With the padding that aligns the next leaf.
    static constexpr std::size_t padded_bytes_for(std::size_t count) {
        return (bytes_for(count) + Link::kAlignment - 1) / Link::kAlignment * Link::kAlignment;
    }

    unsigned lanes() const { return (1U << count) - 1; }
    const float* row(std::size_t corner, std::size_t axis) const { return rows + axis * (3 * count) + corner * count; }
    glm::vec3 corner(int which, int lane) const {
        return {row(which, 0)[lane], row(which, 1)[lane], row(which, 2)[lane]};
    }
    Triangle triangle(int lane) const { return {corner(0, lane), corner(1, lane), corner(2, lane)}; }
    TriangleId id(int lane) const {
        std::uint32_t marked = 0;
        std::memcpy(&marked, rows + (kRows - 1) * count + lane, sizeof marked);
        return marked - kIdMark;
    }
};

struct PackedBvh {
    // The bytes after the last leaf, which a load of its rows may read.
    static constexpr std::size_t kSpareBytes = 32;

    Buffer<std::byte> memory;
    Link root{Link::kEnd};  // in an empty tree
    float magnitude = 0;    // the largest absolute coordinate of the root

    const std::byte* target(Link link) const { return memory.data() + link.offset(); }
    const WideNode& node(Link link) const { return *reinterpret_cast<const WideNode*>(memory.data() + link.bits); }
    // For a leaf of one block.
    LeafBlock block(Link leaf) const { return {reinterpret_cast<const float*>(target(leaf)), leaf.kind()}; }
};

PackedBvh pack_bvh(MeshSpans mesh, const Bvh& tree, Progress& progress);

// The memory that the packed form of a tree with these nodes takes. Linear in the nodes.
std::uint64_t packed_bytes(std::span<const BvhNode> nodes);
// An upper bound on that, in constant time.
std::uint64_t most_packed_bytes(std::size_t nodes, std::size_t triangles);

inline std::uint64_t unpacked_bytes(const Bvh& tree) {
    return tree.nodes.size() * sizeof(BvhNode) + tree.references.size() * sizeof(TriangleId);
}

// A leaf of the binary tree, and its place in the packed form.
struct PlacedLeaf {
    NodeId node;
    Link link;
};

// Writes leaves that follow each other in `memory`. Returns whether each triangle lies within its leaf's box.
CLEAVE_KERNEL(bool pack_leaves(MeshSpans mesh, const Bvh& tree, std::span<const PlacedLeaf> leaves, std::byte* memory))

}  // namespace cleave
