#include "cleave/octree/build/pieces.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "cleave/octree/cells.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/support/progress_counter.hpp"

namespace cleave::octree_detail {
namespace {

// A corner made by cutting lies on a face if it is within this share of the coordinates' size: well above the rounding
// of doubles, and well below that of floats. An edge that runs through a cell's corner thus leaves no sliver.
constexpr double kOnCellFace = 1e-13;

// The part of a triangle that lies in a cell.
class CellPolygon {
public:
    static constexpr std::uint8_t kMadeByCut = 3;

    struct Corner {
        glm::dvec3 point;
        std::uint8_t original;  // which of the triangle's corners it is, or kMadeByCut
        bool starts_cut;        // the edge to the next corner is a cut
    };

    CellPolygon(const Triangle& triangle, const Box& cell, const Box& root) {
        for (std::uint8_t i = 0; i < 3; ++i) buffers_[0][i] = {triangle[i], i, false};
        const Box box = bounds(triangle);
        for (int axis = 0; axis < 3 && size_ > 0; ++axis) {
            if (box.min[axis] == cell.max[axis] && cell.max[axis] < root.max[axis]) size_ = 0;
            const double tolerance = kOnCellFace * std::max(-box.min[axis], box.max[axis]);
            if (box.min[axis] < cell.min[axis]) clip_to_face(axis, cell.min[axis], 1, tolerance);
            if (box.max[axis] > cell.max[axis]) clip_to_face(axis, cell.max[axis], -1, tolerance);
        }
    }

    std::span<const Corner> corners() const { return {buffers_[current_].data(), size_}; }

private:
    // A convex polygon gains at most one corner at each of six faces. One that rounding has made slightly concave
    // may gain more, but never more than half as many as it has.
    static constexpr std::size_t kMaxCorners = 28;

    // One step of Sutherland-Hodgman clipping. `inward` is 1 for a low face of the cell, and -1 for a high one.
    void clip_to_face(int axis, double face, double inward, double tolerance) {
        const auto& corners = buffers_[current_];
        std::array<double, kMaxCorners> distances;
        bool any_inside = false;
        bool any_outside = false;
        for (std::size_t i = 0; i < size_; ++i) {
            const double distance = (corners[i].point[axis] - face) * inward;
            distances[i] = std::abs(distance) <= tolerance ? 0 : distance;
            any_inside |= distances[i] > 0;
            any_outside |= distances[i] < 0;
        }
        if (!any_inside) size_ = 0;
        if (!any_inside || !any_outside) return;

        current_ ^= 1;
        auto& kept = buffers_[current_];
        std::size_t count = 0;
        for (std::size_t i = 0; i < size_; ++i) {
            const std::size_t next = i + 1 == size_ ? 0 : i + 1;
            const Corner& from = corners[i];
            const bool leaves = distances[next] < 0;
            if (distances[i] >= 0)
                kept[count++] = {from.point, from.original, from.starts_cut || (distances[i] == 0 && leaves)};
            if (distances[i] * distances[next] < 0) {
                glm::dvec3 point =
                    glm::mix(from.point, corners[next].point, distances[i] / (distances[i] - distances[next]));
                point[axis] = face;
                kept[count++] = {point, kMadeByCut, from.starts_cut || leaves};
            }
        }
        assert(count <= kMaxCorners);
        size_ = count;
    }

    std::array<std::array<Corner, kMaxCorners>, 2> buffers_;  // each cut copies from one to the other
    std::size_t current_ = 0;
    std::size_t size_ = 3;
};

// Appends the polygon as a fan. New corners are numbered as if `pieces` were the tree's only ones.
void append_fan(MeshSpans mesh, TriangleId source, const CellPolygon& polygon, Pieces& pieces) {
    const auto corners = polygon.corners();
    std::uint32_t first = 0;
    std::uint32_t previous = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        auto vertex = static_cast<std::uint32_t>(mesh.positions.size() + pieces.positions.size());
        if (corners[i].original == CellPolygon::kMadeByCut) {
            pieces.positions.emplace_back(corners[i].point);
        } else {
            vertex = mesh.triangles[source][corners[i].original];
        }
        if (i == 0) first = vertex;
        if (i >= 2) {
            pieces.triangles.emplace_back(first, previous, vertex);
            pieces.sources.push_back(source);
            pieces.cut_edges.push_back(
                cut_edges_in_fan(i, corners.size(), [&](std::size_t k) { return corners[k].starts_cut; }));
        }
        previous = vertex;
    }
}

Pieces join_batches(std::vector<Pieces> batches, std::size_t mesh_vertices) {
    std::size_t positions = 0;
    std::size_t triangles = 0;
    for (const Pieces& batch : batches) {
        positions += batch.positions.size();
        triangles += batch.triangles.size();
    }
    Pieces all;
    reserve_pieces(all, triangles, positions);
    for (Pieces& batch : batches) {
        append_pieces(all, batch, mesh_vertices);
        batch = {};
    }
    return all;
}

}  // namespace

std::size_t bytes_in_cell(const Triangle& triangle, const Box& cell, const Box& root) {
    // Most triangles lie well inside their cell.
    const Box box = bounds(triangle);
    if (max_component(cell.min - box.min) <= 0 && max_component(box.max - cell.max) < 0) return kWholePieceBytes;

    const CellPolygon polygon(triangle, cell, root);
    const auto corners = polygon.corners();
    if (corners.size() < 3) return 0;
    const std::size_t pieces = corners.size() - 2;
    const std::size_t made = std::ranges::count(corners, CellPolygon::kMadeByCut, &CellPolygon::Corner::original);
    return bytes_of_pieces(pieces, made) + pieces * sizeof(TriangleId);
}

void cut_into_pieces(MeshSpans mesh, Octree& tree, Progress& progress) {
    constexpr std::size_t kBatch = 2048;
    const std::vector<Box> cells = node_cells(tree);
    const std::size_t count = tree.references.size();
    std::vector<NodeId> leaf_of(count);
    for (NodeId id = 0; id < tree.nodes.size(); ++id)
        std::fill_n(leaf_of.begin() + tree.nodes[id].references.first, tree.nodes[id].own, id);

    std::vector<Pieces> batches(count / kBatch + 1);
    std::vector<std::uint32_t> first_piece(count + 1);
    ProgressCounter finished(progress, static_cast<double>(count));
    parallel_chunks(count, kBatch, [&](std::size_t begin, std::size_t end) {
        Pieces& batch = batches[begin / kBatch];
        for (std::size_t i = begin; i < end; ++i) {
            const TriangleId source = tree.references[i];
            const std::size_t before = batch.triangles.size();
            append_fan(mesh, source, CellPolygon(mesh.corners(source), cells[leaf_of[i]], tree.root), batch);
            first_piece[i + 1] = static_cast<std::uint32_t>(batch.triangles.size() - before);
        }
        finished.add(static_cast<double>(end - begin));
    });
    std::partial_sum(first_piece.begin(), first_piece.end(), first_piece.begin());

    for (OctreeNode& node : tree.nodes) {
        const std::uint32_t first = first_piece[node.references.first];
        node.own = first_piece[node.references.first + node.own] - first;
        node.references = {first, first_piece[node.references.end()] - first};
    }
    tree.pieces = join_batches(std::move(batches), mesh.positions.size());
    tree.references = std::vector<TriangleId>(first_piece.back());
    std::iota(tree.references.begin(), tree.references.end(), 0);
}

}  // namespace cleave::octree_detail
