// Generated models, each hard for a tree in its own way. The same arguments give the same model.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cleave/geometry/triangle.hpp"
#include "cleave/mesh/mesh.hpp"

namespace cleave::testing {

// One object with one material; corners that are equal share a position.
Mesh mesh_of(std::span<const Triangle> triangles);

// Triangles of about `size` that pass through each other, within a unit of the origin.
Mesh shards(std::uint32_t count, std::uint64_t seed, float size = 0.4F);
// Closed and convex, of radius 1, with 12 x steps x steps triangles.
Mesh ball(int steps);
// Boxes on a grid, standing on one huge floor: many shared planes, and faces that lie on cell faces.
Mesh city(std::uint32_t buildings, std::uint64_t seed);
// A height field with y up, of 2 x steps x steps triangles. It is flat at height 0.
Mesh landscape(int steps, float height = 0.15F);

// These make the bounds of a model of about unit size vast. One adds a floor 200,000 wide at y = -1.5, and the other a
// sliver that reaches from y = 1.2 to a million units away.
Mesh with_vast_floor(Mesh mesh);
Mesh with_far_vertex(Mesh mesh);

Mesh scaled(Mesh mesh, float factor);

// The positions and faces as an OBJ file.
std::string obj_text(const Mesh& mesh);

}  // namespace cleave::testing
