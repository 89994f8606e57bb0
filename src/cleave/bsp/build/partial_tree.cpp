#include "cleave/bsp/build/partial_tree.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "cleave/bsp/build/outline.hpp"
#include "cleave/platform/shared_thread.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave::bsp_detail {
namespace {

bool is_uncut(std::span<const Corner> corners) { return std::ranges::none_of(corners, &Corner::starts_cut); }

void add_piece(PartialTree& part, TriangleId source, glm::uvec3 triangle, std::uint8_t cut_edges) {
    part.pieces.triangles.push_back(triangle);
    part.pieces.sources.push_back(source);
    part.pieces.cut_edges.push_back(cut_edges);
    ++part.nodes.back().own;
}

// Adds a convex part of a triangle as a fan. It has the corners point(i), each of which is reported by
// numbered(i, vertex). edges_of(i) gives the cut_edges of the piece that ends at corner i.
void add_fan(PartialTree& part, MeshSpans mesh, TriangleId source, std::uint32_t corners, const auto& point,
             const auto& edges_of, const auto& numbered) {
    const Triangle whole = mesh.corners(source);
    const glm::dvec3 facing = area_normal(whole);
    // A corner of the source keeps its index, and with it its normal and texture coordinates.
    const auto index_of = [&](std::uint32_t i) {
        for (int own = 0; own < 3; ++own) {
            if (whole[own] == point(i)) return mesh.triangles[source][own];
        }
        part.pieces.positions.push_back(point(i));
        return static_cast<std::uint32_t>(mesh.positions.size() + part.pieces.positions.size() - 1);
    };
    std::uint32_t first = 0;
    std::uint32_t previous = 0;
    for (std::uint32_t i = 0; i < corners; ++i) {
        const std::uint32_t next = index_of(i);
        numbered(i, next);
        if (i == 0) first = next;
        if (i >= 2) {
            add_piece(part, source, {first, previous, next}, edges_of(i));
            if (glm::dot(area_normal({point(0), point(i - 1), point(i)}), facing) <= 0) ++part.slivers;
        }
        previous = next;
    }
}

// Each piece still lies on one triangle of the mesh, so a polygon is first divided along its face's diagonals.
void add_polygon(PartialTree& part, const BuildInput& input, TriangleId source, Outline polygon, bool whole) {
    ConvexPolygons& kept = part.kept_polygons;
    const Range corners{static_cast<std::uint32_t>(kept.corners.size()), static_cast<std::uint32_t>(polygon.size())};
    kept.corners.resize(corners.end());
    for (const TrianglePart& covered : parts_of_polygon(input, source, std::move(polygon), whole)) {
        const Outline& outline = covered.outline;
        const auto edge_bits = [&](std::uint32_t i, bool on_outline) {
            return static_cast<unsigned>(on_outline ? outline[i].edge : EdgeKind::inner);
        };
        add_fan(
            part, input.mesh, covered.source, static_cast<std::uint32_t>(outline.size()),
            [&](std::uint32_t i) { return glm::vec3(outline[i].vertex.position); },
            [&](std::uint32_t i) {
                return static_cast<std::uint8_t>(edge_bits(0, i == 2) | edge_bits(i - 1, true) << 1 |
                                                 edge_bits(i, i + 1 == outline.size()) << 2);
            },
            [&](std::uint32_t i, std::uint32_t vertex) {
                if (outline[i].number != OutlineCorner::kOnDiagonal)
                    kept.corners[corners.first + outline[i].number] = vertex;
            });
    }
    kept.triangle_polygons.resize(part.pieces.triangles.size(), kept.size());
    kept.outlines.push_back(corners);
}

// Call it before the part's pieces are appended.
void append_polygons(MeshSpans mesh, const ConvexPolygons& batch, Bsp& tree) {
    ConvexPolygons& kept = tree.kept_polygons;
    const auto earlier_vertices = static_cast<std::uint32_t>(tree.pieces.positions.size());
    const auto earlier_corners = static_cast<std::uint32_t>(kept.corners.size());
    for (const PolygonId id : batch.triangle_polygons) kept.triangle_polygons.push_back(kept.size() + id);
    for (const Range outline : batch.outlines)
        kept.outlines.push_back({earlier_corners + outline.first, outline.count});
    for (const std::uint32_t vertex : batch.corners)
        kept.corners.push_back(vertex + (vertex < mesh.positions.size() ? 0 : earlier_vertices));
}

void append_part(MeshSpans mesh, const PartialTree& part, Bsp& tree) {
    auto first = static_cast<std::uint32_t>(tree.pieces.triangles.size());
    for (const UnlinkedNode& node : part.nodes) {
        // Until link_nodes(), a child's id says only whether there is a child.
        tree.nodes.push_back({node.plane,
                              node.has_front ? 0 : kNoNode,
                              node.has_back ? 0 : kNoNode,
                              {first, node.own},
                              node.own,
                              node.stop});
        first += node.own;
    }
    append_polygons(mesh, part.kept_polygons, tree);
    append_pieces(tree.pieces, part.pieces, mesh.positions.size());
    assert(first == tree.pieces.triangles.size());
    tree.polygons += part.faces;
    tree.slivers += part.slivers;
}

void bound_own_pieces(MeshSpans mesh, Bsp& tree) {
    constexpr std::size_t kNodesPerTask = 8192;
    const MeshView view(mesh.positions, mesh.triangles);
    tree.bounds.resize(tree.nodes.size());
    parallel_chunks(tree.nodes.size(), kNodesPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t id = begin; id < end; ++id) {
            const Range own = tree.nodes[id].pieces;
            for (TriangleId piece = own.first; piece < own.end(); ++piece)
                tree.bounds[id].include(bounds(piece_corners(view, tree.pieces, piece)));
        }
    });
}

// Walks the nodes backward with a stack of finished subtrees. A node's children are then on top, the front one first.
void link_nodes(Bsp& tree) {
    std::vector<NodeId> finished;
    for (auto id = static_cast<NodeId>(tree.nodes.size()); id-- > 0;) {
        BspNode& node = tree.nodes[id];
        for (NodeId* child : {&node.front, &node.back}) {
            if (*child == kNoNode) continue;
            assert(!finished.empty());
            *child = finished.back();
            finished.pop_back();
            node.pieces.count += tree.nodes[*child].pieces.count;
            tree.bounds[id].include(tree.bounds[*child]);
        }
        finished.push_back(id);
    }
    assert(finished.size() == 1 && tree.nodes[0].pieces.count == tree.pieces.triangles.size());
}

}  // namespace

void PartialTree::add_face(const BuildInput& input, const FaceSet& set, const Face& face) {
    ++faces;
    const std::span<const Corner> corners = set.corners_of(face);
    if (input.joined) {
        for (std::uint32_t i = 0; i < polygons_of_face(face, input.joined->max_corners); ++i)
            add_polygon(*this, input, face.source, polygon_of_face(input, set, face, i), is_uncut(corners));
    } else if (is_uncut(corners)) {
        add_piece(*this, face.source, input.mesh.triangles[face.source], 0);
    } else {
        add_fan(
            *this, input.mesh, face.source, face.count,
            [&](std::uint32_t i) { return glm::vec3(set.vertices[corners[i].vertex()].position); },
            [&](std::uint32_t i) {
                return cut_edges_in_fan(i, face.count, [&](std::size_t k) { return corners[k].starts_cut(); });
            },
            [](std::uint32_t /*corner*/, std::uint32_t /*vertex*/) {});
    }
}

std::size_t bytes_of_face(const BuildInput& input, const FaceSet& set, const Face& face) {
    const bool uncut = is_uncut(set.corners_of(face));
    if (!input.joined) return bytes_of_pieces(face.triangles(), uncut ? 0 : face.count);
    const std::size_t polygons = polygons_of_face(face, input.joined->max_corners);
    const std::size_t corners = face.triangles() + 2 * polygons;
    // A diagonal that crosses a polygon gives each side up to two more corners, which makes two more pieces in all.
    const std::size_t crossings = uncut ? 0 : polygons * input.joined->diagonals_around(face.source);
    const std::size_t pieces = face.triangles() + 2 * crossings;
    return bytes_of_pieces(pieces, uncut ? 0 : corners + 4 * crossings) + bytes_of_polygons(polygons, corners, pieces);
}

std::size_t bytes_as_leaf(const BuildInput& input, const FaceSet& set) {
    std::size_t bytes = set.size() == 0 ? 0 : kNodeBytes;
    for (const Face& face : set.faces) bytes += bytes_of_face(input, set, face);
    return bytes;
}

PartialTree single_leaf_tree(MeshSpans mesh, Stop stop, bool keep_polygons) {
    const std::size_t count = mesh.triangles.size();
    PartialTree part{{UnlinkedNode{{}, static_cast<std::uint32_t>(count), stop}},
                     {{},
                      {mesh.triangles.begin(), mesh.triangles.end()},
                      std::vector<TriangleId>(count),
                      std::vector<std::uint8_t>(count)},
                     count};
    std::iota(part.pieces.sources.begin(), part.pieces.sources.end(), 0);
    ConvexPolygons& kept = part.kept_polygons;
    for (TriangleId id = 0; keep_polygons && id < count; ++id) {
        kept.outlines.push_back({3 * id, 3});
        kept.corners.insert(kept.corners.end(), {mesh.triangles[id].x, mesh.triangles[id].y, mesh.triangles[id].z});
        kept.triangle_polygons.push_back(id);
    }
    return part;
}

Bsp join_parts(MeshSpans mesh, std::vector<PartialTree> parts, std::size_t faces) {
    std::size_t nodes = 0;
    std::size_t pieces = 0;
    std::size_t positions = 0;
    for (const PartialTree& part : parts) {
        nodes += part.nodes.size();
        pieces += part.pieces.triangles.size();
        positions += part.pieces.positions.size();
    }
    Bsp tree;
    tree.nodes.reserve(nodes);
    reserve_pieces(tree.pieces, pieces, positions);
    for (PartialTree& part : parts) {
        append_part(mesh, part, tree);
        part = {};
        give_way_to_page();
    }
    tree.cuts = tree.polygons - faces;
    if (!tree.kept_polygons.empty()) tree.polygons = tree.kept_polygons.size();
    bound_own_pieces(mesh, tree);
    give_way_to_page();
    link_nodes(tree);
    return tree;
}

}  // namespace cleave::bsp_detail
