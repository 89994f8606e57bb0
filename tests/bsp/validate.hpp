// What must hold of every BSP tree, checked by brute force.
#pragma once

#include <string>

#include "cleave/bsp/bsp.hpp"

namespace cleave::testing {

// The first fault in the tree's links, ranges, bounds, sides or pieces; empty if there is none.
std::string bsp_fault(const Mesh& mesh, const Bsp& tree);

// Of rays from the viewpoint to random points of the surface, how many meet a piece painted over a nearer one.
int misordered_rays(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, int rays);

}  // namespace cleave::testing
