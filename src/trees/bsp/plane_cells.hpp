// A BSP tree is drawn as its splitting planes, each clipped to the convex cell that it divides.
#pragma once

#include "trees/cells.hpp"

namespace cleave {

const CellStyle& plane_cells();

// Returns the node's plane clipped to its cell, wound anticlockwise seen from the front. The polygon is empty if the
// node has no plane.
Polygon plane_in_cell(const Tree& tree, NodeId node);

// Highlights the node's plane, with one colour for its front and another for its back.
void draw_marked_plane(Sketch& sketch, const Tree& tree, NodeId node, const Palette& palette);

}  // namespace cleave
