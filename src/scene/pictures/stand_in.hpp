#pragma once

#include "cleave/mesh/mesh.hpp"

namespace cleave {

// A coarse copy for ships that are far away: corners that share a cell of a grid become one (Rossignac and Borrel,
// 1993). The grid has `cells` along each side of the bounds.
Mesh stand_in(const Mesh& mesh, const Box& bounds, int cells);

}  // namespace cleave
