#include "cleave/bsp/divider.hpp"

#include <algorithm>
#include <bit>

#include "cleave/mesh/surface.hpp"
#include "cleave/support/random.hpp"

namespace cleave::bsp_detail {
namespace {

// Of about a thirtieth of a degree: more than rounding tilts a face that is large enough to see.
constexpr double kParallelCosine = 1 - 1.5e-7;

}  // namespace

FinePlane Divider::classify(const Patch& patch, Choice choice) {
    find_sides(patch, choice);
    if (in_plane_.empty()) {
        if (face_counts_[in_front] > 0 && face_counts_[behind] > 0) return choice.plane;
        choice = plane_of_face(sources_, patch, 0);
        find_sides(patch, choice);
    }
    const std::uint32_t face = choice.face != Choice::kNoFace ? choice.face : in_plane_.front();
    if (const std::uint32_t widest = widest_coplanar(patch, face); widest != face) {
        choice = plane_of_face(sources_, patch, widest);
        find_sides(patch, choice);
    }
    return choice.plane;
}

void Divider::find_sides(const Patch& patch, const Choice& choice) {
    const auto [plane, own_face] = choice;
    const double thickness = sources_.thickness;
    const std::span<const glm::dvec3> vertices = patch.vertices;
    double* const heights = heights_.reset(vertices.size());
    Side* const vertex_sides = vertex_sides_.reset(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) heights[i] = plane.height(vertices[i]);
    for (std::size_t i = 0; i < vertices.size(); ++i)
        vertex_sides[i] = static_cast<Side>((heights[i] > thickness) * in_front + (heights[i] < -thickness) * behind);

    const std::span<const Face> faces = patch.faces;
    const Corner* const corners = patch.corners.data();
    Side* const face_sides = face_sides_.reset(faces.size());
    in_plane_.clear();
    touching_.clear();
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        const Face face = faces[i];
        Side side = in_plane;
        unsigned common = across;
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
    face_counts_ = {coplanar, fronts, backs, patch.size() - coplanar - fronts - backs};
}

// Rounding tilts a decal's plane so that it misses the far corners of the wall, though the decal lies in the wall's
// plane. Taking the wall's keeps both in one node, and so in file order.
std::uint32_t Divider::widest_coplanar(const Patch& patch, std::uint32_t face) const {
    const auto source_area = [&](std::uint32_t i) {
        return area(Surface(sources_.mesh).corners(patch.faces[i].source));
    };
    const glm::dvec3 normal = sources_.planes[patch.faces[face].source].normal;
    std::uint32_t widest = face;
    for (const std::uint32_t i : touching_) {
        const FinePlane& plane = sources_.planes[patch.faces[i].source];
        if (std::abs(glm::dot(normal, plane.normal)) >= kParallelCosine &&
            lies_in(patch, patch.faces[face], plane, sources_.thickness) && source_area(i) > source_area(widest)) {
            widest = i;
        }
    }
    return widest;
}

void Divider::divide(const Patch& patch, std::array<Patch, 2>& halves) {
    share_vertices(patch, halves);
    const std::uint32_t cuts = face_counts_[across];
    // Each face has two edges cut at most, so the table stays at least half empty.
    if (cuts > 0) cut_edges_.assign(std::bit_ceil(std::size_t{4} * cuts), {});
    const std::size_t further_groups = patch.corners.size() / kCornerGroup - patch.size();
    for (const int half : {0, 1}) {
        const std::size_t faces = face_counts_[in_front + half] + cuts;
        outlets_[half].face = halves[half].faces.reset(faces);
        // A piece has at most one corner more than the face that it was cut from.
        outlets_[half].corners = halves[half].corners.reset(kCornerGroup * (faces + cuts + further_groups));
        outlets_[half].corner_count = 0;
    }

    const Corner* const corners = patch.corners.data();
    const Numbers* const numbers = numbers_.data();
    const Side* side = face_sides_.data();
    for (const Face face : patch.faces) {
        if (*side == across) {
            cut(patch, face);
        } else if (*side != in_plane) {
            const int half = *side - in_front;
            Outlet& outlet = outlets_[half];
            Corner* to = outlet.corners + outlet.corner_count;
            *outlet.face++ = {outlet.corner_count, face.count, face.source};
            outlet.corner_count += padded_corners(face.count);
            for_corner_groups(corners, face, [&](const Corner* group) {
                for (std::uint32_t k = 0; k < kCornerGroup; ++k)
                    *to++ = corner_at(numbers[group[k].vertex()][half], group[k].starts_cut());
            });
        }
        ++side;
    }
    for (const int half : {0, 1}) {
        halves[half].vertices.shrink_to(outlets_[half].vertex_count);
        halves[half].corners.shrink_to(outlets_[half].corner_count);
    }
}

// Gives each half the vertices that its faces have, and room for those that cutting will make.
void Divider::share_vertices(const Patch& patch, std::array<Patch, 2>& halves) {
    const std::span<const glm::dvec3> vertices = patch.vertices;
    Side* const uses = vertex_uses_.reset(vertices.size());
    std::ranges::copy(vertex_sides_, uses);
    for (const std::uint32_t face : touching_) {
        for (const Corner corner : patch.corners_of(patch.faces[face])) {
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
    // Every vertex is written to both halves. Where it does not belong, the next overwrites it, or it is the spare.
    const std::size_t room = 1 + std::size_t{2} * face_counts_[across];
    glm::dvec3* const front = halves[0].vertices.reset(fronts + room);
    glm::dvec3* const back = halves[1].vertices.reset(backs + room);
    Numbers* const numbers = numbers_.reset(vertices.size());
    fronts = backs = 0;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const glm::dvec3 vertex = vertices[i];
        front[fronts] = back[backs] = vertex;
        numbers[i] = {fronts, backs};
        fronts += uses[i] & in_front;
        backs += uses[i] / behind;
    }
    outlets_ = {Outlet{.vertices = front, .vertex_count = fronts}, Outlet{.vertices = back, .vertex_count = backs}};
}

// The outline is parted at exactly two points, so the pieces never overlap, however many corners lie in the plane.
void Divider::cut(const Patch& patch, const Face& face) {
    const std::span<const Corner> corners = patch.corners_of(face);
    const auto lower = [&](Corner a, Corner b) { return heights_[a.vertex()] < heights_[b.vertex()]; };
    const auto [lowest, highest] = std::minmax_element(corners.begin(), corners.end(), lower);
    const Crossing down = crossing_after(patch, corners, static_cast<std::uint32_t>(highest - corners.begin()));
    const Crossing up = crossing_after(patch, corners, static_cast<std::uint32_t>(lowest - corners.begin()));

    const auto add_piece = [&](int half, const Crossing& from, const Crossing& to) {
        Outlet& outlet = outlets_[half];
        Corner* const piece = outlet.corners + outlet.corner_count;
        std::uint32_t count = 0;
        piece[count++] = corner_at(from.vertex[half], corners[from.corner].starts_cut());
        std::uint32_t i = from.corner;
        do {
            if (++i == face.count) i = 0;
            // Rounding alone could leave a corner of the other side here, in line with its neighbours.
            if (vertex_sides_[corners[i].vertex()] == behind - half) continue;
            piece[count++] = corner_at(numbers_[corners[i].vertex()][half], corners[i].starts_cut());
        } while (i != to.corner);
        if (!to.at_corner) ++count;
        std::fill(piece + count - 1, piece + padded_corners(count), corner_at(to.vertex[half], true));
        *outlet.face++ = {outlet.corner_count, count, face.source};
        outlet.corner_count += padded_corners(count);
    };
    add_piece(0, up, down);
    add_piece(1, down, up);
}

// Walks on from a corner that is off the plane until the outline leaves that side.
Divider::Crossing Divider::crossing_after(const Patch& patch, std::span<const Corner> corners, std::uint32_t start) {
    const Side side = vertex_sides_[corners[start].vertex()];
    for (std::uint32_t i = start;;) {
        const std::uint32_t next = i + 1 < corners.size() ? i + 1 : 0;
        const std::uint32_t vertex = corners[next].vertex();
        if (vertex_sides_[vertex] == in_plane) return {next, numbers_[vertex], true};
        if (vertex_sides_[vertex] != side) return {i, vertex_between(patch, corners[i].vertex(), vertex), false};
        i = next;
    }
}

Divider::Numbers Divider::vertex_between(const Patch& patch, std::uint32_t a, std::uint32_t b) {
    if (a > b) std::swap(a, b);
    const std::uint64_t ends = std::uint64_t{a} << 32 | b;
    for (std::size_t slot = Random(ends).next();; ++slot) {
        CutEdge& edge = cut_edges_[slot & (cut_edges_.size() - 1)];
        if (edge.ends == 0) {
            edge.ends = ends;
            const glm::dvec3 from = patch.vertices[a];
            const glm::dvec3 point = from + (patch.vertices[b] - from) * (heights_[a] / (heights_[a] - heights_[b]));
            for (const int half : {0, 1}) {
                edge.vertex[half] = outlets_[half].vertex_count++;
                outlets_[half].vertices[edge.vertex[half]] = point;
            }
        }
        if (edge.ends == ends) return edge.vertex;
    }
}

}  // namespace cleave::bsp_detail
