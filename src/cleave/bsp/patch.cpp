#include "cleave/bsp/patch.hpp"

#include <algorithm>
#include <bit>

#include "cleave/mesh/surface.hpp"
#include "cleave/support/random.hpp"

namespace cleave::bsp_detail {
namespace {

// Of the model's diagonal: some tens of a float's steps, so that faces which were coplanar before rounding still are.
constexpr double kRelativeThickness = 1e-6;

constexpr std::uint32_t kUnjoined = ~std::uint32_t{0};

std::uint64_t hash_of_position(glm::vec3 position) {
    // Adding zero turns -0 into +0, which it equals.
    const auto bits = [](float x) { return std::uint64_t{std::bit_cast<std::uint32_t>(x + 0.0F)}; };
    return Random(Random(bits(position.x) << 32 | bits(position.y)).next() ^ bits(position.z)).next();
}

FinePlane plane_of_triangle(const Triangle& triangle) {
    const glm::dvec3 toward = area_normal(triangle);
    const double length = glm::length(toward);
    // A triangle with no area paints nothing, so any plane will do.
    const glm::dvec3 normal = length > 0 ? toward / length : glm::dvec3(0, 0, 1);
    return {normal, -glm::dot(normal, glm::dvec3(triangle[0]))};
}

}  // namespace

Patch patch_of(const Mesh& mesh) {
    Patch patch;
    glm::dvec3* const vertices = patch.vertices.reset(mesh.positions.size());
    std::uint32_t vertex_count = 0;
    std::vector<std::uint32_t> table(std::bit_ceil(2 * mesh.positions.size()), kUnjoined);
    const auto join = [&](glm::vec3 position) {
        for (std::size_t slot = hash_of_position(position);; ++slot) {
            std::uint32_t& vertex = table[slot & (table.size() - 1)];
            if (vertex == kUnjoined) {
                vertices[vertex_count] = position;
                return vertex = vertex_count++;
            }
            if (vertices[vertex] == glm::dvec3(position)) return vertex;
        }
    };

    std::vector<std::uint32_t> joined(mesh.positions.size(), kUnjoined);
    Face* const faces = patch.faces.reset(mesh.triangles.size());
    Corner* corners = patch.corners.reset(kCornerGroup * mesh.triangles.size());
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        faces[id] = {kCornerGroup * id, 3, id};
        for (const int corner : {0, 1, 2, 2}) {
            const std::uint32_t position = mesh.triangles[id][corner];
            if (joined[position] == kUnjoined) joined[position] = join(mesh.positions[position]);
            *corners++ = corner_at(joined[position], false);
        }
    }
    patch.vertices.shrink_to(vertex_count);
    return patch;
}

Sources::Sources(const Mesh& whole) : mesh(whole), thickness(kRelativeThickness * bounds(whole).diagonal()) {
    const Surface surface(mesh);
    planes.reserve(surface.size());
    for (TriangleId id = 0; id < surface.size(); ++id) planes.push_back(plane_of_triangle(surface.corners(id)));
}

bool lies_in(const Patch& patch, const Face& face, const FinePlane& plane, double thickness) {
    return std::ranges::all_of(patch.corners_of(face), [&](Corner corner) {
        return std::abs(plane.height(patch.vertices[corner.vertex()])) <= thickness;
    });
}

}  // namespace cleave::bsp_detail
