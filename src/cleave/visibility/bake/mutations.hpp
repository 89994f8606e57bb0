// Makes the rays that follow up on what a bake has found.
#pragma once

#include "cleave/visibility/bake/sampler.hpp"

namespace cleave {

// A line of sight that showed a cell a cluster for the first time.
struct SightSeed {
    NodeId cell;
    glm::vec3 eye;  // where it passed through the cell
    TriangleId triangle;
    glm::vec3 point;  // where it met the triangle
};

// A line that adds something has usually slipped through a gap, and the same gap shows more: that cluster to the cells
// around, and the clusters around it to that cell. So each seed is changed a little in both ways. What those rays find
// becomes a seed in turn, and the sets spread until they reach the true edges of what is visible.
//
// Looking a pair up in the matrix costs far less than a ray, so only rays that could add something are cast.
class Mutator {
public:
    // The arguments must outlive this. The newest seeds replace the oldest, once there are `most_seeds`.
    Mutator(const BakeScene& scene, const ViewTree& tree, const SightMatrix& matrix, std::size_t most_seeds);

    void add_seed(const SightSeed& seed);
    // Adds rays until the batch has about `count`. It adds fewer if little is left to find.
    void add_rays(RayBatch& batch, std::size_t count, Random& random) const;

    static constexpr std::uint32_t kNeighbours = 16;

private:
    glm::vec3 near_eye(const SightSeed& seed, float cell_sizes, Random& random) const;
    bool is_seen_from(std::uint32_t cluster, glm::vec3 eye) const;
    std::optional<glm::vec3> eye_that_lacks(std::uint32_t cluster, const SightSeed& seed, Random& random) const;
    void try_other_cluster(RayBatch& batch, const SightSeed& seed, Random& random) const;

    const BakeScene& scene_;
    const ViewTree& tree_;
    const SightMatrix& matrix_;
    std::vector<std::array<std::uint32_t, kNeighbours>> neighbours_;  // of each cluster
    std::size_t most_seeds_;
    std::vector<SightSeed> seeds_;
    std::size_t seeds_made_ = 0;
};

}  // namespace cleave
