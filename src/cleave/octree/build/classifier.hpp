// The straddle rules, which decide the octants of a cell that each of its triangles goes to.
#pragma once

#include <array>
#include <span>

#include "cleave/octree/build/octant_kernel.hpp"
#include "cleave/support/buffer.hpp"

namespace cleave::octree_detail {

// How much goes to each octant.
struct OctantCounts {
    std::array<std::uint32_t, 8> triangles{};
    std::array<std::size_t, 8> piece_bytes{};  // only under Straddle::split
};

class OctantClassifier {
public:
    // The most triangles that one call takes. It lets the scratch space lie on the stack, and in the L1 cache.
    static constexpr std::uint32_t kMaxChunkSize = 2048;

    // `progress` is only checked for cancellation.
    OctantClassifier(MeshSpans mesh, const Box& root, Straddle straddle, const Progress& progress);

    // Writes each triangle's octants. Under Straddle::enclose, one that fits no child gets none. kSpareLanes tells how
    // much padding the arrays need.
    OctantCounts classify(std::span<const TriangleId> ids, const Box& cell, unsigned depth, Octants* octants) const;

private:
    float tolerance_at(unsigned depth) const;
    // Keeps only the octants in which a triangle has some area, and adds up the size of its pieces there.
    void clip_to_octants(std::span<const TriangleId> ids, const Box& cell, Octants* octants,
                         OctantCounts& counts) const;

    MeshSpans mesh_;
    Box root_;
    Straddle straddle_;
    Grid grid_;
    Buffer<GridBox> boxes_;
};

}  // namespace cleave::octree_detail
