// Divides one node's triangles between its two children.
#pragma once

#include <bit>
#include <span>

#include "cleave/bvh/bvh.hpp"
#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/simd/dispatch.hpp"

namespace cleave {

// A triangle as the builder sees it, in the eight lanes of one vector:
//
//   lane      0      1      2      3      4       5       6       7
//           min.x  min.y  min.z   id   -max.x  -max.y  -max.z  -size
//
// With the maximum negated, one vector minimum joins two boxes. Lane i minus lane i + 4 is the key by which triangles
// are divided along axis i: twice the box's centre for x, y and z, and its size for BvhNode::kBySize. The size is the
// sum of the box's edges along the three axes. The id is stored as a float so tiny that it does not disturb that key.
struct alignas(32) TriangleBox {
    // Added to an id, it keeps the float from being subnormal, which is slow on some processors.
    static constexpr std::uint32_t kSmallestNormalBits = 0x00800000;

    float lanes[8];

    float key(unsigned axis) const { return lanes[axis] - lanes[axis + 4]; }
    TriangleId id() const { return std::bit_cast<std::uint32_t>(lanes[3]) - kSmallestNormalBits; }
};

struct SplitRule {
    BvhSplit split;
    std::uint32_t leaf_size;  // the heuristic favours children that fill leaves of this many triangles
};

// Moves the half of the triangles that have the lower keys to the front. Equal keys are ordered by id.
void halve(std::span<TriangleBox> triangles, unsigned axis);

// Fills `boxes` for the mesh's triangles from `first` on, and returns the box around them all.
CLEAVE_KERNEL(Box bound_triangles(MeshSpans mesh, TriangleId first, std::span<TriangleBox> boxes))

// The box around one or more triangles.
CLEAVE_KERNEL(Box bounds_of(std::span<const TriangleBox> triangles))

// Moves the first child's triangles to the front, and returns their number. Each child gets at least one, so there must
// be two or more. It sets the node's box, and says in it how the split was made.
CLEAVE_KERNEL(std::uint32_t split_node(std::span<TriangleBox> triangles, SplitRule rule, BvhNode& node))

}  // namespace cleave
