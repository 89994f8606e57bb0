#include "cleave/bsp/divider.hpp"

#include <algorithm>
#include <bit>

#include "cleave/mesh/surface.hpp"
#include "cleave/support/random.hpp"

namespace cleave::bsp_detail {
namespace {

// The cosine of about a twelfth of a degree: more than rounding tilts a face that is large enough to see.
constexpr double kParallelCosine = 1 - 1e-6;

constexpr std::uint32_t kUnnumbered = ~std::uint32_t{0};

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
    const FinePlane plane = choice.plane;
    const double thickness = sources_.thickness;
    heights_.resize(patch.vertices.size());
    vertex_sides_.resize(patch.vertices.size());
    const std::span<double> heights = heights_;
    const std::span<std::uint8_t> vertex_sides = vertex_sides_;
    const std::span<const glm::dvec3> vertices = patch.vertices;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const double height = plane.height(vertices[i]);
        heights[i] = height;
        vertex_sides[i] =
            static_cast<std::uint8_t>((height > thickness ? in_front : 0) | (height < -thickness ? behind : 0));
    }

    face_sides_.resize(patch.size());
    in_plane_.clear();
    face_counts_ = corner_counts_ = {};
    for (std::uint32_t i = 0; i < patch.size(); ++i) {
        const Face face = patch.faces[i];
        std::uint8_t side = in_plane;
        for (const Corner corner : patch.corners_of(face)) side |= vertex_sides[corner.vertex()];
        if (i == choice.face) side = in_plane;
        if (side == in_plane) in_plane_.push_back(i);
        face_sides_[i] = side;
        ++face_counts_[side];
        corner_counts_[side] += face.count;
    }
}

// Rounding tilts a decal's plane so that it misses the far corners of the wall, though the decal lies in the wall's
// plane. Taking the wall's keeps both in one node, and so in file order.
std::uint32_t Divider::widest_coplanar(const Patch& patch, std::uint32_t face) const {
    const auto source_area = [&](std::uint32_t i) {
        return area(Surface(sources_.mesh).corners(patch.faces[i].source));
    };
    const glm::dvec3 normal = sources_.planes[patch.faces[face].source].normal;
    std::uint32_t widest = face;
    for (std::uint32_t i = 0; i < patch.size(); ++i) {
        if (face_sides_[i] == in_plane) continue;
        const FinePlane& plane = sources_.planes[patch.faces[i].source];
        if (std::abs(glm::dot(normal, plane.normal)) >= kParallelCosine &&
            lies_in(patch, patch.faces[face], plane, sources_.thickness) && source_area(i) > source_area(widest)) {
            widest = i;
        }
    }
    return widest;
}

void Divider::divide(Patch& patch, std::array<Patch, 2>& halves) {
    const std::uint32_t cuts = face_counts_[across];
    for (const Side side : {in_front, behind}) {
        Patch& half = halves[side - in_front];
        half.faces.clear();
        half.corners.clear();
        half.faces.reserve(face_counts_[side] + cuts);
        // A piece has at most one corner more than the face that it was cut from.
        half.corners.reserve(corner_counts_[side] + corner_counts_[across] + cuts);
    }
    // Each face has two edges cut at most, so the table stays at least half empty.
    if (cuts > 0) cut_edges_.assign(std::bit_ceil(std::size_t{4} * cuts), {});

    for (std::uint32_t i = 0; i < patch.size(); ++i) {
        const Face face = patch.faces[i];
        if (face_sides_[i] == across) {
            cut(patch, face, halves);
        } else if (face_sides_[i] != in_plane) {
            Patch& half = halves[face_sides_[i] - in_front];
            half.faces.push_back({static_cast<std::uint32_t>(half.corners.size()), face.count, face.source});
            for (const Corner corner : patch.corners_of(face)) half.corners.push_back(corner);
        }
    }
    for (Patch& half : halves) adopt_vertices(patch, half);
}

// The outline is parted at exactly two points, so the pieces never overlap, however many corners lie in the plane.
void Divider::cut(Patch& patch, const Face& face, std::array<Patch, 2>& halves) {
    const std::span<const Corner> corners = patch.corners_of(face);
    const auto lower = [&](Corner a, Corner b) { return heights_[a.vertex()] < heights_[b.vertex()]; };
    const auto [lowest, highest] = std::minmax_element(corners.begin(), corners.end(), lower);
    const Crossing down = crossing_after(patch, corners, static_cast<std::uint32_t>(highest - corners.begin()));
    const Crossing up = crossing_after(patch, corners, static_cast<std::uint32_t>(lowest - corners.begin()));

    const auto add_piece = [&](Patch& half, const Crossing& from, const Crossing& to) {
        const auto first = static_cast<std::uint32_t>(half.corners.size());
        half.corners.push_back(corner_at(from.vertex, corners[from.corner].starts_cut()));
        std::uint32_t i = from.corner;
        do {
            if (++i == face.count) i = 0;
            half.corners.push_back(corners[i]);
        } while (i != to.corner);
        if (to.at_corner) half.corners.pop_back();
        half.corners.push_back(corner_at(to.vertex, true));
        half.faces.push_back({first, static_cast<std::uint32_t>(half.corners.size()) - first, face.source});
    };
    add_piece(halves[0], up, down);
    add_piece(halves[1], down, up);
}

// Walks on from a corner that is off the plane until the outline leaves that side.
Divider::Crossing Divider::crossing_after(Patch& patch, std::span<const Corner> corners, std::uint32_t start) {
    const std::uint8_t side = vertex_sides_[corners[start].vertex()];
    for (std::uint32_t i = start;;) {
        const std::uint32_t next = i + 1 < corners.size() ? i + 1 : 0;
        const std::uint32_t vertex = corners[next].vertex();
        if (vertex_sides_[vertex] == in_plane) return {next, vertex, true};
        if (vertex_sides_[vertex] != side) return {i, vertex_between(patch, corners[i].vertex(), vertex), false};
        i = next;
    }
}

std::uint32_t Divider::vertex_between(Patch& patch, std::uint32_t a, std::uint32_t b) {
    if (a > b) std::swap(a, b);
    const std::uint64_t ends = std::uint64_t{a} << 32 | b;
    for (std::size_t slot = Random(ends).next();; ++slot) {
        CutEdge& edge = cut_edges_[slot & (cut_edges_.size() - 1)];
        if (edge.ends == 0) {
            edge = {ends, static_cast<std::uint32_t>(patch.vertices.size())};
            const glm::dvec3 from = patch.vertices[a];
            patch.vertices.push_back(from + (patch.vertices[b] - from) * (heights_[a] / (heights_[a] - heights_[b])));
        }
        if (edge.ends == ends) return edge.vertex;
    }
}

// Gives a half, whose corners still name the patch's vertices, those that it uses.
void Divider::adopt_vertices(const Patch& patch, Patch& half) {
    half.vertices.clear();
    if (half.faces.empty()) return;
    new_numbers_.assign(patch.vertices.size(), kUnnumbered);
    old_numbers_.resize(patch.vertices.size() + 1);
    std::uint32_t count = 0;
    // Written without a branch, which would be guessed wrong for every few corners.
    for (Corner& corner : half.corners) {
        const std::uint32_t number = std::min(new_numbers_[corner.vertex()], count);
        new_numbers_[corner.vertex()] = number;
        old_numbers_[count] = corner.vertex();
        count += number == count ? 1 : 0;
        corner = corner_at(number, corner.starts_cut());
    }
    half.vertices.resize(count);
    for (std::uint32_t i = 0; i < count; ++i) half.vertices[i] = patch.vertices[old_numbers_[i]];
}

}  // namespace cleave::bsp_detail
