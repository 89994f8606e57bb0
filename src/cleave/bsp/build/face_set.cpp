#include "cleave/bsp/build/face_set.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "cleave/platform/shared_thread.hpp"
#include "cleave/support/hash_point.hpp"

namespace cleave::bsp_detail {
namespace {

// The least thickness, as a share of a vertex's magnitude. It covers the rounding of the builder's own arithmetic.
constexpr double kMinThickness = 1e-14;

constexpr std::uint32_t kUnwelded = ~std::uint32_t{0};

DoublePlane plane_of_triangle(Triangle triangle) {
    // Start from the corner nearest to zero. Measured from a distant one, the plane would miss the others.
    std::ranges::rotate(triangle,
                        std::ranges::min_element(triangle, {}, [](glm::vec3 corner) { return magnitude(corner); }));
    const glm::dvec3 toward = area_normal(triangle);
    const double length = glm::length(toward);
    // A triangle with no area paints nothing, so any plane will do.
    const glm::dvec3 normal = length > 0 ? toward / length : glm::dvec3(0, 0, 1);
    return {normal, -glm::dot(normal, glm::dvec3(triangle[0]))};
}

}  // namespace

FaceSet triangle_face_set(const BuildInput& input) {
    MeshSpans mesh = input.mesh;
    FaceSet set;
    Vertex* const vertices = set.vertices.reset(mesh.positions.size());
    std::uint32_t vertex_count = 0;
    std::vector<std::uint32_t> table(std::bit_ceil(2 * mesh.positions.size()), kUnwelded);
    const auto weld = [&](glm::vec3 position) {
        for (auto slot = static_cast<std::size_t>(hash_point(position) >> 32);; ++slot) {
            std::uint32_t& vertex = table[slot & (table.size() - 1)];
            if (vertex == kUnwelded) {
                vertices[vertex_count] = {position, std::numeric_limits<double>::infinity()};
                return vertex = vertex_count++;
            }
            if (vertices[vertex].position == glm::dvec3(position)) return vertex;
        }
    };

    std::vector<std::uint32_t> welded(mesh.positions.size(), kUnwelded);
    Face* const faces = set.faces.reset(mesh.triangles.size());
    Corner* corners = set.corners.reset(kCornerGroup * mesh.triangles.size());
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        give_way_now_and_then(id);
        faces[id] = {kCornerGroup * id, 3, id};
        const double thickness = input.thickness.at(mesh.corners(id));
        for (const int corner : {0, 1, 2, 2}) {
            const std::uint32_t position = mesh.triangles[id][corner];
            if (welded[position] == kUnwelded) welded[position] = weld(mesh.positions[position]);
            *corners++ = corner_at(welded[position], false);
            Vertex& vertex = vertices[welded[position]];
            vertex.thickness = std::min(vertex.thickness, thickness);
        }
    }
    set.vertices.shrink_to(vertex_count);
    for (Vertex& vertex : std::span(vertices, vertex_count))
        vertex.thickness = std::max(vertex.thickness, kMinThickness * magnitude(vertex.position));
    return set;
}

FaceSet initial_face_set(const BuildInput& input) {
    FaceSet triangles = triangle_face_set(input);
    if (!input.joined) return triangles;
    const ConvexPolygons& joined = input.joined->faces;
    FaceSet set{.vertices = std::move(triangles.vertices)};
    Face* const faces = set.faces.reset(joined.size());
    Corner* const corners = set.corners.reset(triangles.corners.size());
    std::uint32_t used = 0;
    for (PolygonId id = 0; id < joined.size(); ++id) {
        const std::span<const HalfEdge> edges = joined.corners_of(id);
        const Face face{used, joined.outlines[id].count, input.joined->largest[id]};
        faces[id] = face;
        for (std::uint32_t i = 0; i < padded_corners(face.count); ++i)
            corners[used++] = corner_of_triangle(triangles, edges[std::min(i, face.count - 1)]);
    }
    set.corners.shrink_to(used);
    return set;
}

BuildInput::BuildInput(MeshSpans whole, std::optional<double> plane_thickness)
    : mesh(whole), thickness(whole, plane_thickness) {
    planes.reserve(mesh.triangles.size());
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        give_way_now_and_then(id);
        planes.push_back(plane_of_triangle(mesh.corners(id)));
    }
}

bool lies_in(const FaceSet& set, const Face& face, const DoublePlane& plane) {
    return std::ranges::all_of(set.corners_of(face), [&](Corner corner) {
        const Vertex& vertex = set.vertices[corner.vertex()];
        return std::abs(plane.distance(vertex.position)) <= vertex.thickness;
    });
}

}  // namespace cleave::bsp_detail
