// Straddle::split: cutting triangles to their cells.
#pragma once

#include <cstddef>

#include "cleave/geometry/triangle.hpp"
#include "cleave/octree/octree.hpp"

namespace cleave {

// What so many pieces, with so many corners made by cutting, take in Pieces.
constexpr std::size_t bytes_of_pieces(std::size_t pieces, std::size_t corners) {
    return pieces * (sizeof(glm::uvec3) + sizeof(TriangleId) + sizeof(std::uint8_t)) + corners * sizeof(glm::vec3);
}

// For a triangle that is not cut, with its reference.
inline constexpr std::size_t kWholePieceBytes = bytes_of_pieces(1, 0) + sizeof(TriangleId);

// What a triangle's pieces in a cell take, their references included; 0 if it has no area there. A triangle that lies
// on the face between two cells is in the higher one.
std::size_t bytes_in_cell(const Triangle& triangle, const Box& cell, const Box& root);

// Takes a tree whose leaves list the mesh's triangles, and makes them list their pieces.
void cut_into_pieces(const Mesh& mesh, Octree& tree, Progress& progress, float fraction);

}  // namespace cleave
