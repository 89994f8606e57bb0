// What must hold of every BSP tree, checked by brute force.
#pragma once

#include <string>

#include "cleave/bsp/bsp.hpp"

namespace cleave::testing {

// The first fault in the tree's links, ranges, bounds, sides, pieces or polygons; empty if there is none.
std::string bsp_fault(const Mesh& mesh, const Bsp& tree);

// Of rays from the viewpoint to random points of the surface, how many meet a piece painted over a nearer one.
// Gaps count from a small share of `size`, which is the mesh's diagonal if it is 0.
int misordered_rays(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, int rays, double size = 0);

}  // namespace cleave::testing
