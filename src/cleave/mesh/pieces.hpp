// What the trees that cut triangles share for making and reading Pieces.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cleave/geometry/triangle.hpp"
#include "cleave/mesh/mesh_view.hpp"

namespace cleave {

// The size of a Pieces with this many triangles, and this many vertices made by cutting.
constexpr std::size_t bytes_of_pieces(std::size_t triangles, std::size_t new_vertices) {
    return triangles * (sizeof(glm::uvec3) + sizeof(TriangleId) + sizeof(std::uint8_t)) +
           new_vertices * sizeof(glm::vec3);
}

inline std::size_t bytes_of_pieces(const Pieces& pieces) {
    return bytes_of_pieces(pieces.triangles.size(), pieces.positions.size());
}

// The entry in Pieces::cut_edges for the triangle (0, last - 1, last) of a polygon's fan. starts_cut(i) tells whether a
// cut made the polygon's edge from corner i to the next. The fan's diagonals do not count as cuts.
std::uint8_t cut_edges_in_fan(std::size_t last, std::size_t corners, const auto& starts_cut) {
    return static_cast<std::uint8_t>((last == 2 && starts_cut(0) ? 1 : 0) | (starts_cut(last - 1) ? 2 : 0) |
                                     (last + 1 == corners && starts_cut(last) ? 4 : 0));
}

void reserve_pieces(Pieces& pieces, std::size_t triangles, std::size_t new_vertices);

// Appends a batch whose new vertices are numbered from `mesh_vertices`, as if no other batch had made any.
void append_pieces(Pieces& pieces, const Pieces& batch, std::size_t mesh_vertices);

// Throws Error, naming the kind of tree, unless the mesh has as many positions as the one that was cut into these
// pieces. Linear in the pieces.
void check_positions_of_pieces(const MeshView& mesh, const Pieces& pieces, const char* tree);

inline Triangle triangle_corners(const MeshView& mesh, TriangleId id) {
    const glm::uvec3 vertices = mesh.triangle(id);
    return {mesh.positions()[vertices.x], mesh.positions()[vertices.y], mesh.positions()[vertices.z]};
}

inline glm::vec3 piece_position(const MeshView& mesh, const Pieces& pieces, std::uint32_t vertex) {
    const PositionSpan& own = mesh.positions();
    return vertex < own.count ? own[vertex] : pieces.positions[vertex - own.count];
}

inline Triangle piece_corners(const MeshView& mesh, const Pieces& pieces, TriangleId id) {
    const auto position = [&](std::uint32_t vertex) { return piece_position(mesh, pieces, vertex); };
    const glm::uvec3 vertices = pieces.triangles[id];
    return {position(vertices.x), position(vertices.y), position(vertices.z)};
}

}  // namespace cleave
