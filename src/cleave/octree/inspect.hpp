// What explains an octree, beyond what building and querying need.
#pragma once

#include <vector>

#include "cleave/geometry/clip.hpp"
#include "cleave/octree/octree.hpp"

namespace cleave {

// Each node's cell.
std::vector<Box> node_cells(const Octree& tree);

// The surface that lies in no cell that lists its triangle. Only Straddle::vertex leaves any.
struct MissedSurface {
    std::vector<Triangle> patches;  // at most `most_patches`; the area counts them all
    double area = 0;
};
MissedSurface missed_surface(const Mesh& mesh, const Octree& tree, std::size_t most_patches,
                             Progress* progress = nullptr);

// Were the mesh's triangles added one by one: for each node, how many had been added when it overflowed and was
// subdivided. 0 for a leaf. A child's is never less than its parent's, unless it is a leaf.
std::vector<std::uint32_t> subdivision_times(const Octree& tree);

}  // namespace cleave
