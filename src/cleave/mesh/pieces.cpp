#include "cleave/mesh/pieces.hpp"

#include <algorithm>
#include <cassert>

#include "cleave/support/error.hpp"
#include "cleave/support/message.hpp"

namespace cleave {

void reserve_pieces(Pieces& pieces, std::size_t triangles, std::size_t new_vertices) {
    pieces.positions.reserve(new_vertices);
    pieces.triangles.reserve(triangles);
    pieces.sources.reserve(triangles);
    pieces.cut_edges.reserve(triangles);
}

void append_pieces(Pieces& pieces, const Pieces& batch, std::size_t mesh_vertices) {
    assert(batch.sources.size() == batch.triangles.size() && batch.cut_edges.size() == batch.triangles.size());
    const auto earlier = static_cast<std::uint32_t>(pieces.positions.size());
    const auto renumber = [&](std::uint32_t vertex) { return vertex + (vertex < mesh_vertices ? 0 : earlier); };
    for (const glm::uvec3& triangle : batch.triangles)
        pieces.triangles.emplace_back(renumber(triangle.x), renumber(triangle.y), renumber(triangle.z));
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    append(pieces.positions, batch.positions);
    append(pieces.sources, batch.sources);
    append(pieces.cut_edges, batch.cut_edges);
}

// The vertices made by cutting are numbered after the mesh's positions, so the highest index that a piece uses tells
// how many positions there were. If nothing was cut, it gives only a lower bound.
void check_positions_of_pieces(const MeshView& mesh, const Pieces& pieces, const char* tree) {
    if (pieces.triangles.empty()) return;
    std::uint32_t highest = 0;
    for (const glm::uvec3& piece : pieces.triangles) highest = std::max(highest, std::max({piece.x, piece.y, piece.z}));
    const std::size_t given = mesh.positions().count;
    const std::size_t needed = std::size_t{highest} + 1 - pieces.positions.size();
    if (pieces.positions.empty() ? given < needed : given != needed) {
        throw Error(message_of("the mesh is not the ", tree, "'s: it has ", given,
                               " positions, and the tree's pieces need ", needed));
    }
}

}  // namespace cleave
