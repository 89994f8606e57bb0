#include "cleave/bsp/draft.hpp"

#include <algorithm>
#include <numeric>

#include "cleave/mesh/surface.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave::bsp_detail {
namespace {

bool is_whole_triangle(std::span<const Corner> corners) { return std::ranges::none_of(corners, &Corner::starts_cut); }

void append_draft(const Mesh& mesh, const Draft& draft, Bsp& tree) {
    Pieces& pieces = tree.pieces;
    auto first = static_cast<std::uint32_t>(pieces.triangles.size());
    for (const DraftNode& node : draft.nodes) {
        // For now a child's number says only that there is one.
        tree.nodes.push_back({node.plane,
                              node.has_front ? 0 : kNoNode,
                              node.has_back ? 0 : kNoNode,
                              {first, node.own},
                              node.own,
                              node.stop});
        first += node.own;
    }
    const auto earlier = static_cast<std::uint32_t>(pieces.positions.size());
    const auto renumber = [&](std::uint32_t vertex) { return vertex + (vertex < mesh.positions.size() ? 0 : earlier); };
    for (const glm::uvec3& t : draft.pieces.triangles)
        pieces.triangles.emplace_back(renumber(t.x), renumber(t.y), renumber(t.z));
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    append(pieces.positions, draft.pieces.positions);
    append(pieces.sources, draft.pieces.sources);
    append(pieces.cut_edges, draft.pieces.cut_edges);
    tree.polygons += draft.polygons;
    tree.slivers += draft.slivers;
}

void bound_own_pieces(const Mesh& mesh, Bsp& tree) {
    constexpr std::size_t kNodesPerTask = 8192;
    const Surface surface(mesh, tree.pieces);
    tree.bounds.resize(tree.nodes.size());
    parallel_chunks(tree.nodes.size(), kNodesPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t id = begin; id < end; ++id) {
            const Range own = tree.nodes[id].pieces;
            for (TriangleId piece = own.first; piece < own.end(); ++piece)
                tree.bounds[id].include(bounds(surface.corners(piece)));
        }
    });
}

// Going backward, a node's children are the last subtrees to have been finished, the front one on top.
void link_nodes(Bsp& tree) {
    std::vector<NodeId> finished;
    for (auto id = static_cast<NodeId>(tree.nodes.size()); id-- > 0;) {
        BspNode& node = tree.nodes[id];
        for (NodeId* child : {&node.front, &node.back}) {
            if (*child == kNoNode) continue;
            *child = finished.back();
            finished.pop_back();
            node.pieces.count += tree.nodes[*child].pieces.count;
            tree.bounds[id].include(tree.bounds[*child]);
        }
        finished.push_back(id);
    }
}

}  // namespace

void Draft::add_face(const Mesh& mesh, const Patch& patch, const Face& face) {
    const auto add_piece = [&](glm::uvec3 triangle, unsigned cut_edges) {
        pieces.triangles.push_back(triangle);
        pieces.sources.push_back(face.source);
        pieces.cut_edges.push_back(static_cast<std::uint8_t>(cut_edges));
    };
    ++polygons;
    nodes.back().own += face.triangles();
    const std::span<const Corner> corners = patch.corners_of(face);
    if (is_whole_triangle(corners)) return add_piece(mesh.triangles[face.source], 0);

    const Triangle source = Surface(mesh).corners(face.source);
    const glm::dvec3 facing = area_normal(source);
    const auto point = [&](std::uint32_t i) { return glm::vec3(patch.vertices[corners[i].vertex()]); };
    // A corner of the source keeps its number, and with it its normal and texture coordinates.
    const auto number = [&](std::uint32_t i) {
        for (int own = 0; own < 3; ++own) {
            if (source[own] == point(i)) return mesh.triangles[face.source][own];
        }
        pieces.positions.push_back(point(i));
        return static_cast<std::uint32_t>(mesh.positions.size() + pieces.positions.size() - 1);
    };
    const std::uint32_t hub = number(0);
    std::uint32_t previous = number(1);
    for (std::uint32_t i = 2; i < face.count; ++i) {
        const std::uint32_t next = number(i);
        add_piece({hub, previous, next}, (i == 2 && corners[0].starts_cut() ? 1U : 0U) |
                                             (corners[i - 1].starts_cut() ? 2U : 0U) |
                                             (i + 1 == face.count && corners[i].starts_cut() ? 4U : 0U));
        if (glm::dot(area_normal({point(0), point(i - 1), point(i)}), facing) <= 0) ++slivers;
        previous = next;
    }
}

std::size_t bytes_of_face(const Patch& patch, const Face& face) {
    return face.triangles() * kPieceBytes +
           (is_whole_triangle(patch.corners_of(face)) ? 0 : face.count * kCutCornerBytes);
}

std::size_t bytes_as_leaf(const Patch& patch) {
    std::size_t bytes = patch.size() == 0 ? 0 : kNodeBytes;
    for (const Face& face : patch.faces) bytes += bytes_of_face(patch, face);
    return bytes;
}

Draft undivided_draft(const Mesh& mesh, Stop stop) {
    const std::size_t count = mesh.triangles.size();
    Draft draft{{DraftNode{{}, static_cast<std::uint32_t>(count), stop}},
                {{}, mesh.triangles, std::vector<TriangleId>(count), std::vector<std::uint8_t>(count)},
                count};
    std::iota(draft.pieces.sources.begin(), draft.pieces.sources.end(), 0);
    return draft;
}

Bsp join_drafts(const Mesh& mesh, std::vector<Draft> drafts) {
    std::size_t nodes = 0;
    std::size_t pieces = 0;
    std::size_t positions = 0;
    for (const Draft& draft : drafts) {
        nodes += draft.nodes.size();
        pieces += draft.pieces.triangles.size();
        positions += draft.pieces.positions.size();
    }
    Bsp tree;
    tree.nodes.reserve(nodes);
    tree.pieces.positions.reserve(positions);
    tree.pieces.triangles.reserve(pieces);
    tree.pieces.sources.reserve(pieces);
    tree.pieces.cut_edges.reserve(pieces);
    for (Draft& draft : drafts) {
        append_draft(mesh, draft, tree);
        draft = {};
    }
    bound_own_pieces(mesh, tree);
    link_nodes(tree);
    return tree;
}

}  // namespace cleave::bsp_detail
