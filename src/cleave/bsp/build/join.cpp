// Hertel and Mehlhorn, "Fast triangulation of simple polygons", 1983: an edge is removed if the two faces that it parts
// make a convex one.
//
// No vertex is dropped and no corner may be straight. So joining makes no T-junction, a grid that an author made for
// affine texturing stays a grid of quads, and a fan of a face has no triangle without area.
#include "cleave/bsp/build/join.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tuple>

#include "cleave/bsp/build/face_set.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/message.hpp"

namespace cleave::bsp_detail {
namespace {

// A quarter of a texel in a texture of 1,024. It covers a file's four decimals.
constexpr double kUvTolerance = 1.0 / 4096;
// One step of an 8-bit colour, with a margin for its rounding to a float.
constexpr double kColourTolerance = 1.01 / 255;
// Less than a tenth of a degree, which shading does not show.
constexpr double kNormalTolerance = 1e-3;
// Where more triangles than this meet at an edge, each is tried with only this many, which keeps the work linear.
constexpr std::size_t kMaxPartnersOfEdge = 8;
constexpr std::size_t kJoinsPerCancelCheck = 1 << 14;

HalfEdge next_in_triangle(HalfEdge edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

void check_attributes(const Mesh& mesh) {
    const auto check = [](const char* name, std::size_t size, std::size_t wanted) {
        if (size != 0 && size != wanted)
            throw Error(message_of("the mesh has ", size, " ", name, ", but needs none or ", wanted));
    };
    check("normals", mesh.normals.size(), mesh.positions.size());
    check("uvs", mesh.uvs.size(), mesh.positions.size());
    check("colours", mesh.colours.size(), mesh.positions.size());
    check("triangle_objects", mesh.triangle_objects.size(), mesh.triangles.size());
    check("triangle_materials", mesh.triangle_materials.size(), mesh.triangles.size());
}

template <glm::length_t Length>
bool differ_by_at_most(glm::vec<Length, float> a, glm::vec<Length, float> b, double tolerance) {
    for (glm::length_t i = 0; i < Length; ++i) {
        if (!(std::abs(double{a[i]} - b[i]) <= tolerance)) return false;
    }
    return true;
}

// Two half-edges that run in opposite directions between the same points.
struct SharedEdge {
    double rank;  // the lowest is tried first
    HalfEdge one;
    HalfEdge other;

    auto operator<=>(const SharedEdge&) const = default;
};

class FaceJoiner {
public:
    FaceJoiner(const BuildInput& input, const Mesh* attributes, std::uint32_t max_corners)
        : input_(input),
          attributes_(attributes),
          welded_(triangle_face_set(input)),
          max_corners_(max_corners == 0 ? std::numeric_limits<std::uint32_t>::max() : max_corners),
          next_(3 * input.mesh.triangles.size()),
          previous_(next_.size()),
          twins_(next_.size(), kNoHalfEdge),
          leaders_(input.mesh.triangles.size()),
          corner_counts_(leaders_.size(), 3) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
        for (HalfEdge edge = 0; edge < next_.size(); ++edge) link(edge, next_in_triangle(edge));
    }

    JoinedFaces run(Progress& progress) {
        std::size_t tried = 0;
        for (const SharedEdge& edge : shared_edges(progress)) {
            if (tried++ % kJoinsPerCancelCheck == 0) progress.throw_if_cancelled();
            try_to_remove(edge.one, edge.other);
        }
        return list_faces();
    }

private:
    std::uint32_t welded_index(HalfEdge edge) const { return corner_of_triangle(welded_, edge).vertex(); }
    const Vertex& start_of(HalfEdge edge) const { return welded_.vertices[welded_index(edge)]; }
    // Half-edges start at the same point if this is equal.
    std::uint32_t point_id(HalfEdge edge) const {
        return attributes_ != nullptr ? welded_index(edge) : vertex_at(input_.mesh, edge);
    }

    void link(HalfEdge from, HalfEdge to) {
        next_[from] = to;
        previous_[to] = from;
    }

    // A face is known by its largest triangle, in a union-find forest.
    TriangleId leader_of(TriangleId id) {
        while (leaders_[id] != id) id = leaders_[id] = leaders_[leaders_[id]];
        return id;
    }

    // Whether the corner `at` stands out from the line between its neighbours, to the convex side.
    bool is_convex_corner(HalfEdge before, HalfEdge at, HalfEdge after, TriangleId plane_of) const {
        const glm::dvec3 from = start_of(before).position;
        const glm::dvec3 chord = start_of(after).position - from;
        const double turn = glm::dot(glm::cross(start_of(at).position - from, chord), input_.planes[plane_of].normal);
        return turn > start_of(at).thickness * glm::length(chord);
    }

    bool is_sliver(TriangleId id) const {
        return std::ranges::any_of(std::array{3 * id, 3 * id + 1, 3 * id + 2}, [&](HalfEdge edge) {
            return !is_convex_corner(previous_[edge], edge, next_[edge], id);
        });
    }

    bool look_alike(HalfEdge one, HalfEdge other) const {
        if (attributes_ == nullptr) return true;
        const auto same_id = [&](const std::vector<std::uint32_t>& ids) {
            return ids.empty() || ids[one / 3] == ids[other / 3];
        };
        const auto seamless = [&](const auto& values, double tolerance) {
            const auto agree = [&](HalfEdge a, HalfEdge b) {
                return differ_by_at_most(values[vertex_at(input_.mesh, a)], values[vertex_at(input_.mesh, b)],
                                         tolerance);
            };
            return values.empty() || (agree(one, next_in_triangle(other)) && agree(other, next_in_triangle(one)));
        };
        return same_id(attributes_->triangle_materials) && same_id(attributes_->triangle_objects) &&
               seamless(attributes_->uvs, kUvTolerance) && seamless(attributes_->colours, kColourTolerance) &&
               seamless(attributes_->normals, kNormalTolerance);
    }

    // A reader lists a polygon of the file as a fan, so the diagonals of fans come first, in file order. The other
    // edges follow from the longest down, since a rectangle's diagonal is longer than its sides.
    double rank_of(HalfEdge one, HalfEdge other) const {
        if (one % 3 == 2 && other == one + 1) return -std::numeric_limits<double>::infinity();
        return -glm::distance(start_of(one).position, start_of(other).position);
    }

    std::vector<SharedEdge> shared_edges(const Progress& progress) const {
        std::vector<std::tuple<std::uint32_t, std::uint32_t, HalfEdge>> by_ends;
        by_ends.reserve(next_.size());
        for (TriangleId id = 0; id < leaders_.size(); ++id) {
            if (is_sliver(id)) continue;
            for (HalfEdge edge = 3 * id; edge < 3 * id + 3; ++edge) {
                const auto [low, high] = std::minmax({point_id(edge), point_id(next_[edge])});
                by_ends.emplace_back(low, high, edge);
            }
        }
        progress.throw_if_cancelled();
        std::ranges::sort(by_ends);
        progress.throw_if_cancelled();

        std::vector<SharedEdge> shared;
        for (std::size_t i = 0; i < by_ends.size(); ++i) {
            const auto [low, high, one] = by_ends[i];
            for (std::size_t k = i + 1; k < std::min(i + 1 + kMaxPartnersOfEdge, by_ends.size()); ++k) {
                const auto [other_low, other_high, other] = by_ends[k];
                if (other_low != low || other_high != high) break;
                const bool face_alike = glm::dot(input_.planes[one / 3].normal, input_.planes[other / 3].normal) > 0;
                if (face_alike && point_id(one) != point_id(other) && look_alike(one, other))
                    shared.push_back({rank_of(one, other), one, other});
            }
        }
        std::sort(shared.begin(), shared.end());
        return shared;
    }

    // Whether a corner has the position, texture coordinates and colour that the triangle would have there.
    bool continues(TriangleId id, HalfEdge corner) const {
        const Vertex& point = start_of(corner);
        if (std::abs(input_.planes[id].distance(point.position)) > point.thickness) return false;
        if (attributes_ == nullptr) return true;
        const glm::uvec3 from = input_.mesh.triangles[id];
        const glm::vec3 weights = barycentric(input_.mesh.corners(id), point.position);
        const auto planar = [&](const auto& values, double tolerance) {
            return values.empty() || differ_by_at_most(interpolate(values, from, weights),
                                                       values[vertex_at(input_.mesh, corner)], tolerance);
        };
        return planar(attributes_->uvs, kUvTolerance) && planar(attributes_->colours, kColourTolerance);
    }

    void try_to_remove(HalfEdge one, HalfEdge other) {
        if (twins_[one] != kNoHalfEdge || twins_[other] != kNoHalfEdge) return;
        TriangleId leader = leader_of(one / 3);
        TriangleId follower = leader_of(other / 3);
        const std::uint32_t corners = corner_counts_[leader] + corner_counts_[follower] - 2;
        if (leader == follower || corners > max_corners_) return;
        if (area(input_.mesh.corners(follower)) > area(input_.mesh.corners(leader))) {
            std::swap(leader, follower);
            std::swap(one, other);
        }
        if (!is_convex_corner(previous_[one], one, next_[next_[other]], leader) ||
            !is_convex_corner(previous_[other], other, next_[next_[one]], leader))
            return;
        for (HalfEdge corner = next_[next_[other]]; corner != other; corner = next_[corner]) {
            if (!continues(leader, corner)) return;
        }
        link(previous_[one], next_[other]);
        link(previous_[other], next_[one]);
        twins_[one] = other;
        twins_[other] = one;
        leaders_[follower] = leader;
        corner_counts_[leader] = corners;
    }

    JoinedFaces list_faces() {
        constexpr PolygonId kUnlisted = ~PolygonId{0};
        JoinedFaces joined{.max_corners = max_corners_};
        ConvexPolygons& faces = joined.faces;
        std::vector<PolygonId> of_leaders(leaders_.size(), kUnlisted);
        for (TriangleId id = 0; id < leaders_.size(); ++id) {
            const TriangleId leader = leader_of(id);
            if (of_leaders[leader] == kUnlisted) {
                of_leaders[leader] = faces.size();
                joined.largest.push_back(leader);
                faces.outlines.push_back({static_cast<std::uint32_t>(faces.corners.size()), corner_counts_[leader]});
                // Turn about the triangle's first corner until an edge of the outline leaves it.
                HalfEdge edge = 3 * id;
                while (twins_[edge] != kNoHalfEdge) edge = next_in_triangle(twins_[edge]);
                for (std::uint32_t i = 0; i < corner_counts_[leader]; ++i, edge = next_[edge])
                    faces.corners.push_back(edge);
            }
            faces.triangle_polygons.push_back(of_leaders[leader]);
        }
        joined.twins = std::move(twins_);
        return joined;
    }

    const BuildInput& input_;
    const Mesh* attributes_;
    FaceSet welded_;
    std::uint32_t max_corners_;
    // Each face's outline is a ring of half-edges.
    std::vector<HalfEdge> next_;
    std::vector<HalfEdge> previous_;
    std::vector<HalfEdge> twins_;
    std::vector<TriangleId> leaders_;
    std::vector<std::uint32_t> corner_counts_;  // of the face that a triangle leads
};

}  // namespace

JoinedFaces join_faces(const BuildInput& input, const Mesh* attributes, std::uint32_t max_corners, Progress* progress) {
    if (attributes != nullptr) check_attributes(*attributes);
    Progress step(progress, 0, 0);
    return FaceJoiner(input, attributes, max_corners).run(step);
}

}  // namespace cleave::bsp_detail
