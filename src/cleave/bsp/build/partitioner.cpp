#include "cleave/bsp/build/partitioner.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "cleave/platform/shared_thread.hpp"
#include "cleave/support/random.hpp"

namespace cleave::bsp_detail {
namespace {

// The cosine of about a thirtieth of a degree. Rounding tilts no face of a visible size by that much.
constexpr double kParallelCosine = 1 - 1.5e-7;

}  // namespace

DoublePlane Partitioner::classify(const FaceSet& set, SplitPlane split) {
    find_sides(set, split);
    if (in_plane_.empty()) {
        if (face_counts_[in_front] > 0 && face_counts_[behind] > 0) return split.plane;
        split = plane_of_face(input_, set, 0);
        find_sides(set, split);
    }
    const std::uint32_t face = split.face != SplitPlane::kNoFace ? split.face : in_plane_.front();
    if (const std::uint32_t largest = largest_coplanar(set, face); largest != face) {
        split = plane_of_face(input_, set, largest);
        find_sides(set, split);
    }
    return split.plane;
}

void Partitioner::find_sides(const FaceSet& set, const SplitPlane& split) {
    const auto [plane, own_face] = split;
    const std::span<const Vertex> vertices = set.vertices;
    double* const distances = distances_.reset(vertices.size());
    Side* const vertex_sides = vertex_sides_.reset(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const double distance = plane.distance(vertices[i].position);
        const double thickness = vertices[i].thickness;
        distances[i] = distance;
        vertex_sides[i] = static_cast<Side>((distance > thickness) * in_front + (distance < -thickness) * behind);
    }

    const std::span<const Face> faces = set.faces;
    const Corner* const corners = set.corners.data();
    Side* const face_sides = face_sides_.reset(faces.size());
    in_plane_.clear();
    touching_.clear();
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        const Face face = faces[i];
        Side side = in_plane;
        unsigned common = spanning;
        for_corner_groups(corners, face, [&](const Corner* group) {
            for (std::uint32_t k = 0; k < kCornerGroup; ++k) {
                side = side | vertex_sides[group[k].vertex()];
                common &= vertex_sides[group[k].vertex()];
            }
        });
        if (side == in_plane || i == own_face) {
            side = in_plane;
            in_plane_.push_back(i);
        } else if (common == 0) {
            touching_.push_back(i);
        }
        face_sides[i] = side;
    }

    std::uint32_t fronts = 0;
    std::uint32_t backs = 0;
    for (const Side side : face_sides_) {
        fronts += side == in_front ? 1 : 0;
        backs += side == behind ? 1 : 0;
    }
    const auto coplanar = static_cast<std::uint32_t>(in_plane_.size());
    face_counts_ = {coplanar, fronts, backs, set.size() - coplanar - fronts - backs};
}

// Rounding tilts a decal's plane so that it misses the far corners of the wall, though the decal lies in the wall's
// plane. Taking the largest such face's plane keeps both in one node, and so in file order.
std::uint32_t Partitioner::largest_coplanar(const FaceSet& set, std::uint32_t face) const {
    const auto source_area = [&](std::uint32_t i) { return area(input_.mesh.corners(set.faces[i].source)); };
    const glm::dvec3 normal = input_.planes[set.faces[face].source].normal;
    // A file coarse enough to need a thickness of its own may have tilted a small decal by any angle.
    const double min_cosine = input_.thickness.is_given() ? 0 : kParallelCosine;
    std::uint32_t largest = face;
    for (const std::uint32_t i : touching_) {
        const DoublePlane& plane = input_.planes[set.faces[i].source];
        if (std::abs(glm::dot(normal, plane.normal)) >= min_cosine && lies_in(set, set.faces[face], plane) &&
            source_area(i) > source_area(largest)) {
            largest = i;
        }
    }
    return largest;
}

void Partitioner::partition(const FaceSet& set, std::array<FaceSet, 2>& halves) {
    // Only near the root does one step take long enough to hold up a web page.
    constexpr std::size_t kManyFaces = 1 << 16;
    if (set.size() > kManyFaces) give_way_to_page();
    distribute_vertices(set, halves);
    if (set.size() > kManyFaces) give_way_to_page();
    const std::uint32_t cuts = face_counts_[spanning];
    // Each face has two edges cut at most, so the table stays at least half empty.
    if (cuts > 0) cut_edges_.assign(std::bit_ceil(std::size_t{4} * cuts), {});
    const std::size_t further_groups = set.corners.size() / kCornerGroup - set.size();
    for (const int half : {0, 1}) {
        const std::size_t faces = face_counts_[in_front + half] + cuts;
        outputs_[half].face = halves[half].faces.reset(faces);
        // A piece has at most one corner more than the face that it was cut from.
        outputs_[half].corners = halves[half].corners.reset(kCornerGroup * (faces + cuts + further_groups));
        outputs_[half].corner_count = 0;
    }

    const Corner* const corners = set.corners.data();
    const IndexPair* const new_indices = new_indices_.data();
    const Side* side = face_sides_.data();
    for (const Face face : set.faces) {
        if (*side == spanning) {
            cut(set, face);
        } else if (*side != in_plane) {
            const int half = *side - in_front;
            Output& output = outputs_[half];
            Corner* to = output.corners + output.corner_count;
            *output.face++ = {output.corner_count, face.count, face.source};
            output.corner_count += padded_corners(face.count);
            for_corner_groups(corners, face, [&](const Corner* group) {
                for (std::uint32_t k = 0; k < kCornerGroup; ++k)
                    *to++ = corner_at(new_indices[group[k].vertex()][half], group[k].starts_cut());
            });
        }
        ++side;
    }
    for (const int half : {0, 1}) {
        assert(outputs_[half].face == halves[half].faces.end());
        assert(halves[half].size() < set.size() || face_counts_[in_plane] == 0);
        halves[half].vertices.shrink_to(outputs_[half].vertex_count);
        halves[half].corners.shrink_to(outputs_[half].corner_count);
    }
}

// Gives each half the vertices that its faces have, and room for those that cutting will make.
void Partitioner::distribute_vertices(const FaceSet& set, std::array<FaceSet, 2>& halves) {
    const std::span<const Vertex> vertices = set.vertices;
    Side* const uses = vertex_uses_.reset(vertices.size());
    std::ranges::copy(vertex_sides_, uses);
    for (const std::uint32_t face : touching_) {
        for (const Corner corner : set.corners_of(set.faces[face])) {
            const std::uint32_t vertex = corner.vertex();
            uses[vertex] = uses[vertex] | (vertex_sides_[vertex] == in_plane ? face_sides_[face] : in_plane);
        }
    }
    std::uint32_t fronts = 0;
    std::uint32_t backs = 0;
    for (const Side use : vertex_uses_) {
        fronts += use & in_front;
        backs += use / behind;
    }
    // To avoid a branch, every vertex is written to both halves. In a half that does not need it, the next vertex
    // overwrites it, so each half has one spare slot at its end.
    const std::size_t room = 1 + std::size_t{2} * face_counts_[spanning];
    Vertex* const front = halves[0].vertices.reset(fronts + room);
    Vertex* const back = halves[1].vertices.reset(backs + room);
    IndexPair* const new_indices = new_indices_.reset(vertices.size());
    fronts = backs = 0;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vertex vertex = vertices[i];
        front[fronts] = back[backs] = vertex;
        new_indices[i] = {fronts, backs};
        fronts += uses[i] & in_front;
        backs += uses[i] / behind;
    }
    outputs_ = {Output{.vertices = front, .vertex_count = fronts}, Output{.vertices = back, .vertex_count = backs}};
}

// The outline is split at exactly two points, so the pieces never overlap, however many corners lie in the plane.
void Partitioner::cut(const FaceSet& set, const Face& face) {
    const std::span<const Corner> corners = set.corners_of(face);
    const auto lower = [&](Corner a, Corner b) { return distances_[a.vertex()] < distances_[b.vertex()]; };
    const auto [lowest, highest] = std::minmax_element(corners.begin(), corners.end(), lower);
    const Crossing down = crossing_after(set, corners, static_cast<std::uint32_t>(highest - corners.begin()));
    const Crossing up = crossing_after(set, corners, static_cast<std::uint32_t>(lowest - corners.begin()));

    const auto add_piece = [&](int half, const Crossing& from, const Crossing& to) {
        Output& output = outputs_[half];
        Corner* const piece = output.corners + output.corner_count;
        std::uint32_t count = 0;
        piece[count++] = corner_at(from.vertex[half], corners[from.corner].starts_cut());
        std::uint32_t i = from.corner;
        do {
            if (++i == face.count) i = 0;
            // Rounding alone could leave a corner of the other side here, in line with its neighbours.
            if (vertex_sides_[corners[i].vertex()] == behind - half) continue;
            piece[count++] = corner_at(new_indices_[corners[i].vertex()][half], corners[i].starts_cut());
        } while (i != to.corner);
        if (!to.at_corner) ++count;
        std::fill(piece + count - 1, piece + padded_corners(count), corner_at(to.vertex[half], true));
        *output.face++ = {output.corner_count, count, face.source};
        output.corner_count += padded_corners(count);
    };
    add_piece(0, up, down);
    add_piece(1, down, up);
}

// Walks on from a corner that is off the plane until the outline leaves that side.
Partitioner::Crossing Partitioner::crossing_after(const FaceSet& set, std::span<const Corner> corners,
                                                  std::uint32_t start) {
    const Side side = vertex_sides_[corners[start].vertex()];
    for (std::uint32_t i = start;;) {
        const std::uint32_t next = i + 1 < corners.size() ? i + 1 : 0;
        const std::uint32_t vertex = corners[next].vertex();
        if (vertex_sides_[vertex] == in_plane) return {next, new_indices_[vertex], true};
        if (vertex_sides_[vertex] != side) return {i, vertex_between(set, corners[i].vertex(), vertex), false};
        i = next;
    }
}

// Returns the vertex where the plane crosses an edge, and makes it if the neighbouring face has not done so.
Partitioner::IndexPair Partitioner::vertex_between(const FaceSet& set, std::uint32_t a, std::uint32_t b) {
    assert((vertex_sides_[a] | vertex_sides_[b]) == spanning);
    if (a > b) std::swap(a, b);
    const std::uint64_t ends = std::uint64_t{a} << 32 | b;
    for (std::size_t slot = Random(ends).next();; ++slot) {
        CutEdge& edge = cut_edges_[slot & (cut_edges_.size() - 1)];
        if (edge.ends == 0) {
            edge.ends = ends;
            // Interpolate from the end that is nearer to the plane, so that a far end costs no precision.
            if (std::abs(distances_[b]) < std::abs(distances_[a])) std::swap(a, b);
            const Vertex& from = set.vertices[a];
            const Vertex& to = set.vertices[b];
            const double along = distances_[a] / (distances_[a] - distances_[b]);
            const Vertex point{from.position + (to.position - from.position) * along,
                               std::min(from.thickness, to.thickness)};
            for (const int half : {0, 1}) {
                edge.vertex[half] = outputs_[half].vertex_count++;
                outputs_[half].vertices[edge.vertex[half]] = point;
            }
        }
        if (edge.ends == ends) return edge.vertex;
    }
}

}  // namespace cleave::bsp_detail
