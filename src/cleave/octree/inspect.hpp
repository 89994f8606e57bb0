// Measurements that explain an octree to its user. Building and querying need none of them.
#pragma once

#include <vector>

#include "cleave/geometry/clip.hpp"
#include "cleave/octree/octree.hpp"

namespace cleave {

// The surface that lies in no cell that lists its triangle. Only Straddle::vertex leaves any.
struct MissedSurface {
    std::vector<Triangle> patches;  // at most `most_patches`; the area counts them all
    double area = 0;
};
MissedSurface missed_surface(const Mesh& mesh, const Octree& tree, std::size_t most_patches,
                             Progress* progress = nullptr);

// The subtrees in which subdividing has multiplied triangles without separating them.
struct Bloat {
    std::size_t references = 0;
    std::uint32_t fullest_leaf = 0;  // the most triangles in any of their leaves
};
// Counts the subtrees that have `least_ratio` or more references per triangle.
Bloat find_bloat(const Octree& tree, std::uint32_t least_ratio);

// Suppose that the mesh's triangles were inserted one by one. For each node, this gives how many had been inserted when
// it overflowed and was subdivided, or 0 for a leaf. An inner node's time is never less than its parent's.
std::vector<std::uint32_t> subdivision_times(const Octree& tree);

}  // namespace cleave
