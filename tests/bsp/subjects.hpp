// What the tests of the BSP share.
#pragma once

#include <gtest/gtest.h>

#include <glm/trigonometric.hpp>

#include "cleave/bsp/bsp.hpp"
#include "cleave/support/random.hpp"
#include "support/models.hpp"
#include "validate.hpp"

namespace cleave::testing {

inline constexpr std::array kSplitters{Splitter::automatic, Splitter::first, Splitter::random, Splitter::least_splits,
                                       Splitter::balanced};

inline Bsp valid_bsp(const Mesh& mesh, const BspSettings& settings = {}) {
    Bsp tree = build_bsp(mesh, settings);
    EXPECT_EQ(bsp_fault(mesh, tree), "");
    return tree;
}

inline double growth(const Mesh& mesh, const BspSettings& settings = {}) {
    return static_cast<double>(valid_bsp(mesh, settings).pieces.triangles.size()) /
           static_cast<double>(mesh.triangles.size());
}

// From outside, from within, and orthographic with an eye that would mislead.
inline std::array<Viewpoint, 3> viewpoints_of(const Mesh& mesh, Random& random) {
    const Box box = bounds(mesh);
    const auto size = static_cast<float>(box.diagonal());
    return {Viewpoint{box.center() + random.direction() * size},
            Viewpoint{box.center() + random.direction() * size * 0.1F}, Viewpoint{box.center(), random.direction()}};
}

inline void expect_exact(const Mesh& mesh, const BspSettings& settings = {}) {
    const Bsp tree = valid_bsp(mesh, settings);
    EXPECT_TRUE(statistics(tree).exact);
    Random random(settings.seed);
    for (const Viewpoint& viewpoint : viewpoints_of(mesh, random))
        EXPECT_EQ(misordered_rays(mesh, tree, viewpoint, 25), 0);
}

// A ball with its corners slid along it, so that no plane follows its edges.
inline Mesh uneven_ball(int steps) {
    Mesh mesh = ball(steps);
    for (glm::vec3& p : mesh.positions) p = glm::normalize(p + 0.2F * glm::sin(3.0F * glm::vec3(p.y, p.z, p.x) + 1.0F));
    return mesh;
}

inline void add_wall(std::vector<Triangle>& triangles, glm::vec2 from, glm::vec2 to) {
    const glm::vec3 a(from.x, 0, from.y), b(to.x, 0, to.y), up(0, 1, 0);
    triangles.insert(triangles.end(), {{a, b, b + up}, {a, b + up, a + up}});
}

// The first wall's plane cuts the second, and no other cuts anything.
inline Mesh three_walls() {
    std::vector<Triangle> triangles;
    add_wall(triangles, {0, 0}, {1, 0});
    add_wall(triangles, {2, -1}, {2, 1});
    add_wall(triangles, {-1, 2}, {1, 3});
    return mesh_of(triangles);
}

}  // namespace cleave::testing
