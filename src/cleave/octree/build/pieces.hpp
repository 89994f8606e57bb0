// Clips triangles to their cells, for Straddle::split.
#pragma once

#include <cstddef>

#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/mesh/pieces.hpp"
#include "cleave/octree/octree.hpp"

namespace cleave::octree_detail {

// The size of a triangle that is not cut, with its reference.
inline constexpr std::size_t kWholePieceBytes = bytes_of_pieces(1, 0) + sizeof(TriangleId);

// The size of a triangle's pieces in a cell, with their references. It is 0 if the triangle has no area there. A
// triangle that lies on the face between two cells belongs to the higher one.
std::size_t bytes_in_cell(const Triangle& triangle, const Box& cell, const Box& root);

// Takes a tree whose leaves list the mesh's triangles, and makes them list their pieces.
void cut_into_pieces(MeshSpans mesh, Octree& tree, Progress& progress);

}  // namespace cleave::octree_detail
