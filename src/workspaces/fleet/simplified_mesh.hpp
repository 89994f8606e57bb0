#pragma once

#include "cleave/mesh/mesh.hpp"

namespace cleave {

// Returns a coarse mesh for distant ships by vertex clustering (Rossignac and Borrel, 1993): vertices in the same grid
// cell are merged. The grid has `cells` cells along each side of the bounds.
Mesh simplified_mesh(const Mesh& mesh, const Box& bounds, int cells);

}  // namespace cleave
