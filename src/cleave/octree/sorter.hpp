// The straddle rules: which octants of a cell each of its triangles goes to.
#pragma once

#include <array>
#include <span>

#include "cleave/octree/buffer.hpp"
#include "cleave/octree/octant_kernel.hpp"

namespace cleave {

// What sorting sent to each octant.
struct OctantTally {
    std::array<std::uint32_t, 8> triangles{};
    std::array<std::size_t, 8> piece_bytes{};  // under Straddle::split
};

class OctantSorter {
public:
    // The most triangles that one call takes: its scratch space is on the stack, and in the first cache.
    static constexpr std::uint32_t kMostAtOnce = 2048;

    OctantSorter(const Mesh& mesh, const Box& root, Straddle straddle, Progress& progress);

    // Writes each triangle's octants; under Straddle::enclose, none if it stays. See kSpareLanes for the room needed.
    OctantTally sort(std::span<const TriangleId> ids, const Box& cell, unsigned depth, Octants* octants) const;

private:
    float slack_at(unsigned depth) const;
    // Keeps the octants in which a triangle has some area, and tells the budget what its pieces there take.
    void cut(std::span<const TriangleId> ids, const Box& cell, Octants* octants, OctantTally& tally) const;

    const Mesh& mesh_;
    Box root_;
    Straddle straddle_;
    Grid grid_;
    Buffer<GridBox> boxes_;
};

}  // namespace cleave
