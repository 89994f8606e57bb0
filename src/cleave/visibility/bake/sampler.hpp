// Finds what each view cell sees, by adaptive global sampling.
#pragma once

#include "cleave/visibility/bake/view_cells.hpp"

namespace cleave {

// A bit for each pair of a cluster and a node of the view tree. A cluster's bits lie together, since a ray tests two
// clusters against many nodes.
class SightMatrix {
public:
    // It has one row more, for the ends of rays that meet nothing.
    SightMatrix(std::size_t clusters, std::size_t nodes) : words_(nodes / 64 + 1), bits_((clusters + 1) * words_) {}

    const std::uint64_t* row(std::uint32_t cluster) const { return &bits_[cluster * words_]; }
    bool has(std::uint32_t cluster, NodeId node) const { return (row(cluster)[node / 64] >> node % 64 & 1U) != 0; }
    void set(std::uint32_t cluster, NodeId node, bool value = true) {
        std::uint64_t& word = bits_[cluster * words_ + node / 64];
        word = (word & ~(std::uint64_t{1} << node % 64)) | std::uint64_t{value} << node % 64;
    }

private:
    std::size_t words_;
    std::vector<std::uint64_t> bits_;
};

struct SamplerLimits {
    std::size_t rays;
    std::size_t bytes;  // for a round's findings and the seeds; the matrix is not counted
};

// In the result, a node has each cluster that any cell below it sees.
SightMatrix sample_visibility(const BakeScene& scene, const ViewTree& tree, const SamplerLimits& limits,
                              Progress& progress);

}  // namespace cleave
