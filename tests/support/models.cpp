#include "support/models.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iterator>
#include <map>

#include "cleave/support/random.hpp"

namespace cleave::testing {
namespace {

void add_quad(std::vector<Triangle>& triangles, glm::vec3 a, glm::vec3 b, glm::vec3 c, glm::vec3 d) {
    triangles.push_back({a, b, c});
    triangles.push_back({a, c, d});
}

// The faces of the cube from 0 to `steps`, in unit squares that face outward, with each corner sent through `place`.
void add_cube(std::vector<Triangle>& triangles, int steps, const auto& place) {
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const bool high = face % 2 == 1;
        const auto at = [&](int u, int v) {
            glm::ivec3 point;
            point[axis] = high ? steps : 0;
            point[(axis + 1) % 3] = high ? u : v;
            point[(axis + 2) % 3] = high ? v : u;
            return place(glm::vec3(point));
        };
        for (int u = 0; u < steps; ++u) {
            for (int v = 0; v < steps; ++v) add_quad(triangles, at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1));
        }
    }
}

Mesh with_triangles_added(Mesh mesh, std::span<const Triangle> more) {
    for (const Triangle& corners : more) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
        mesh.triangles.emplace_back(first, first + 1, first + 2);
    }
    mesh.triangle_objects.resize(mesh.triangles.size());
    mesh.triangle_materials.resize(mesh.triangles.size());
    return mesh;
}

}  // namespace

Mesh mesh_of(std::span<const Triangle> triangles) {
    Mesh mesh;
    std::map<std::array<float, 3>, std::uint32_t> numbers;
    const auto number = [&](glm::vec3 point) {
        const auto [entry, added] = numbers.try_emplace({point.x, point.y, point.z}, numbers.size());
        if (added) mesh.positions.push_back(point);
        return entry->second;
    };
    for (const Triangle& corners : triangles) {
        const glm::uvec3 triangle{number(corners[0]), number(corners[1]), number(corners[2])};
        mesh.triangles.push_back(triangle);
    }
    mesh.triangle_objects.resize(triangles.size());
    mesh.triangle_materials.resize(triangles.size());
    mesh.objects.emplace_back("model");
    mesh.materials.emplace_back();
    return mesh;
}

Mesh shards(std::uint32_t count, std::uint64_t seed, float size) {
    Random random(seed);
    std::vector<Triangle> triangles(count);
    for (Triangle& triangle : triangles) {
        const glm::vec3 center = random.between(glm::vec3(-0.6F), glm::vec3(0.6F));
        for (glm::vec3& corner : triangle) corner = center + random.direction() * size;
    }
    return mesh_of(triangles);
}

Mesh ball(int steps) {
    std::vector<Triangle> triangles;
    add_cube(triangles, steps, [&](glm::vec3 point) { return glm::normalize(point - static_cast<float>(steps) / 2); });
    return mesh_of(triangles);
}

Mesh city(std::uint32_t buildings, std::uint64_t seed) {
    Random random(seed);
    const auto blocks = static_cast<std::uint32_t>(std::sqrt(buildings)) * 4 + 4;
    const auto edge = static_cast<float>(blocks + 3);
    std::vector<Triangle> triangles;
    add_quad(triangles, {0, 0, 0}, {0, 0, edge}, {edge, 0, edge}, {edge, 0, 0});
    for (std::uint32_t i = 0; i < buildings; ++i) {
        glm::vec3 corner(0);
        for (const int axis : {0, 2}) corner[axis] = static_cast<float>(random.below(blocks));
        glm::vec3 size;
        for (const int axis : {0, 1, 2}) size[axis] = static_cast<float>(1 + random.below(axis == 1 ? 10 : 3));
        add_cube(triangles, 1, [&](glm::vec3 point) { return corner + point * size; });
    }
    return mesh_of(triangles);
}

Mesh landscape(int steps, float height) {
    const auto at = [&](int column, int row) {
        const float x = static_cast<float>(column) / static_cast<float>(steps) * 2 - 1;
        const float z = static_cast<float>(row) / static_cast<float>(steps) * 2 - 1;
        return glm::vec3(x, height * (std::sin(5 * x + 1) * std::sin(4 * z) + 0.3F * std::cos(13 * x - 9 * z)), z);
    };
    std::vector<Triangle> triangles;
    for (int i = 0; i < steps; ++i) {
        for (int j = 0; j < steps; ++j) add_quad(triangles, at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i + 1, j));
    }
    return mesh_of(triangles);
}

Mesh with_vast_floor(Mesh mesh) {
    constexpr float kHalf = 1e5F;
    constexpr float kHeight = -1.5F;
    std::vector<Triangle> floor;
    add_quad(floor, {-kHalf, kHeight, -kHalf}, {-kHalf, kHeight, kHalf}, {kHalf, kHeight, kHalf},
             {kHalf, kHeight, -kHalf});
    return with_triangles_added(std::move(mesh), floor);
}

Mesh with_far_vertex(Mesh mesh) {
    const Triangle sliver{glm::vec3(0, 1.2F, 0), glm::vec3(0.01F, 1.2F, 0), glm::vec3(-1e6F, 7e5F, -3e5F)};
    return with_triangles_added(std::move(mesh), {&sliver, 1});
}

Mesh scaled(Mesh mesh, float factor) {
    for (glm::vec3& position : mesh.positions) position *= factor;
    return mesh;
}

std::string obj_text(const Mesh& mesh) {
    std::string text;
    for (const glm::vec3& p : mesh.positions) fmt::format_to(std::back_inserter(text), "v {} {} {}\n", p.x, p.y, p.z);
    for (const glm::uvec3& t : mesh.triangles)
        fmt::format_to(std::back_inserter(text), "f {} {} {}\n", t.x + 1, t.y + 1, t.z + 1);
    return text;
}

}  // namespace cleave::testing
