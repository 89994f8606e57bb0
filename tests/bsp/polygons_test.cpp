// Trees that join coplanar neighbours and keep convex polygons.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "cleave/mesh/surface.hpp"
#include "cleave/support/random.hpp"
#include "cleave/trees.hpp"
#include "support/models.hpp"
#include "validate.hpp"

namespace cleave::testing {
namespace {

// Regular polygons of 3 to 9 corners that pass through each other, as fans.
Mesh piercing_discs(int count, std::uint64_t seed) {
    Random random(seed);
    std::vector<Triangle> triangles;
    for (int disc = 0; disc < count; ++disc) {
        const glm::dvec3 center = random.direction() * 0.4F;
        const glm::dvec3 u = random.direction();
        const glm::dvec3 v = glm::normalize(glm::cross(u, glm::dvec3(random.direction())));
        const int corners = 3 + disc % 7;
        const auto rim = [&](int i) {
            const double angle = 2 * std::numbers::pi * i / corners;
            return glm::vec3(center + (u * std::cos(angle) + v * std::sin(angle)) * 0.6);
        };
        for (int i = 2; i < corners; ++i) triangles.push_back({rim(0), rim(i - 1), rim(i)});
    }
    return mesh_of(triangles);
}

// A unit square whose two triangles have vertices of their own, with planar attributes.
Mesh dressed_square() {
    Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}},
              .triangles = {{0, 1, 2}, {3, 4, 5}},
              .triangle_objects = {0, 0},
              .triangle_materials = {0, 0}};
    for (const glm::vec3& position : mesh.positions) {
        mesh.normals.emplace_back(0, 0, 1);
        mesh.uvs.emplace_back(position.x * 3, position.x + position.y);
        mesh.colours.push_back(position);
    }
    return mesh;
}

Bsp valid_polygon_tree(const Mesh& mesh, const BspSettings& settings) {
    Bsp tree = build_bsp(mesh, settings);
    EXPECT_EQ(bsp_fault(mesh, tree), "");
    return tree;
}

TEST(BspPolygons, AreConvexAndExactlyOrderedUnderEveryLimit) {
    std::uint32_t seed = 0;
    for (const std::uint32_t corners : {4, 5, 0}) {
        for (const Mesh& mesh : {piercing_discs(14, corners), city(20, corners), ball(3), shards(25, corners)}) {
            SCOPED_TRACE(++seed);
            const Bsp tree = valid_polygon_tree(
                mesh, {.splitter = static_cast<Splitter>(seed % 5), .seed = seed, .max_corners = corners});
            EXPECT_TRUE(statistics(tree).exact);
            Random random(seed);
            const Box box = bounds(mesh);
            for (const float reach : {0.1F, 1.0F}) {
                const glm::vec3 eye = box.center() + random.direction() * static_cast<float>(box.diagonal()) * reach;
                EXPECT_EQ(misordered_rays(mesh, tree, {eye}, 20), 0);
            }
        }
    }
}

// Corners on a small grid lie on each other's planes and diagonals all the time; nudged, they lie about the thickness.
TEST(BspPolygons, KeepTheAreaWhenCutsMeetCornersAndDiagonals) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        Random random(seed);
        const auto point = [&] { return glm::floor(random.between(glm::vec3(-1), glm::vec3(2))); };
        std::vector<Triangle> triangles;
        while (triangles.size() < 16) {
            std::array<glm::vec3, 4> quad{point(), point(), point()};
            quad[3] = quad[0] - quad[1] + quad[2];
            for (glm::vec3& corner : quad) corner += random.direction() * (seed % 2 == 0 ? 0 : 3e-6F);
            if (area(Triangle{quad[0], quad[1], quad[2]}) > 0.1)
                triangles.insert(triangles.end(), {{quad[0], quad[1], quad[2]}, {quad[0], quad[2], quad[3]}});
        }
        SCOPED_TRACE(seed);
        valid_polygon_tree(
            mesh_of(triangles),
            {.splitter = static_cast<Splitter>(seed % 5), .seed = seed, .max_corners = seed % 3 == 0 ? 0U : 4U});
    }
}

TEST(BspPolygons, AGridBecomesItsQuadsInAnyFileOrder) {
    Mesh grid = landscape(8, 0);
    Random random(1);
    for (std::uint32_t i = 0; i < grid.triangles.size(); ++i) {
        glm::uvec3& triangle = grid.triangles[i];
        triangle = {triangle.y, triangle.z, triangle.x};
        std::swap(triangle, grid.triangles[random.below(i + 1)]);
    }
    for (const std::uint32_t corners : {4, 0}) {
        const Bsp tree = valid_polygon_tree(grid, {.max_corners = corners});
        EXPECT_EQ(tree.polygons, 64U);
        EXPECT_EQ(tree.pieces.triangles.size(), 128U);
        EXPECT_EQ(tree.cuts, 0U);
    }
    EXPECT_EQ(join_polygons(piercing_discs(7, 2), 0).size(), 7U);
    EXPECT_EQ(join_polygons(piercing_discs(7, 2), 4).size(), 1U + 1 + 2 + 2 + 3 + 3 + 4);
    EXPECT_EQ(join_polygons(grid, 3).size(), 128U);
}

TEST(BspPolygons, AQuadThatWouldLookDifferentStaysTwoTriangles) {
    EXPECT_EQ(join_polygons(dressed_square(), 4).corners, (std::vector<std::uint32_t>{0, 1, 4, 5}));
    const std::vector<void (*)(Mesh&)> changes{
        [](Mesh& mesh) { mesh.positions[5].z = 1e-4F; },
        [](Mesh& mesh) {
            mesh = {.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {2, 3, 0}}, .triangles = {{0, 1, 2}, {0, 2, 3}}};
        },
        [](Mesh& mesh) {
            mesh.triangles[1] = {3, 5, 4};
        },
        [](Mesh& mesh) { mesh.uvs[5].x += 0.001F; },
        [](Mesh& mesh) { mesh.uvs[3].x += 0.001F; },
        [](Mesh& mesh) { mesh.colours[1].g += 0.01F; },
        [](Mesh& mesh) {
            mesh.normals[4] = {0, 0.6F, 0.8F};
        },
        [](Mesh& mesh) { mesh.triangle_materials[1] = 1; },
        [](Mesh& mesh) { mesh.triangle_objects[1] = 1; }};
    for (std::size_t i = 0; i < changes.size(); ++i) {
        Mesh mesh = dressed_square();
        changes[i](mesh);
        EXPECT_EQ(valid_polygon_tree(mesh, {.max_corners = 4}).polygons, 2U) << i;
    }
}

TEST(BspPolygons, BothSidesOfADoubleSidedQuadAreJoined) {
    Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
              .triangles = {{0, 1, 2}, {2, 1, 0}, {3, 2, 0}, {0, 2, 3}}};
    EXPECT_EQ(join_polygons(mesh, 4).triangle_polygons, (std::vector<PolygonId>{0, 1, 1, 0}));
}

TEST(BspPolygons, ArraysWithUnknownAttributesAreJoinedOnlyWhereTheyShareVertices) {
    Mesh mesh = dressed_square();
    EXPECT_EQ(build_bsp(MeshView(mesh), {.max_corners = 4}).polygons, 2U);
    EXPECT_EQ(join_polygons(MeshView(mesh), 4).size(), 2U);
    mesh.triangles[1] = {0, 2, 5};
    EXPECT_EQ(build_bsp(MeshView(mesh), {.max_corners = 4}).polygons, 1U);
    EXPECT_EQ(join_polygons(MeshView(mesh), 4).size(), 1U);
}

TEST(BspPolygons, ATreeThatKeepsNoneHasAnEmptyOrderOfThem) {
    std::vector<PolygonId> order{7};
    polygon_order(build_bsp(dressed_square()).kept_polygons, std::array<TriangleId, 2>{0, 1}, order);
    EXPECT_TRUE(order.empty());
}

TEST(BspPolygons, CutCornersHaveTheirFacesAttributes) {
    Mesh mesh = piercing_discs(10, 3);
    for (const glm::vec3& position : mesh.positions) {
        mesh.uvs.emplace_back(position);
        mesh.colours.push_back(position / 2.0F + 0.5F);
    }
    const Bsp tree = valid_polygon_tree(mesh, {.max_corners = 4});
    const CutAttributes cut = cut_attributes(Surface(mesh, tree.pieces));
    int checked = 0;
    for (const std::uint32_t vertex : tree.kept_polygons.corners) {
        if (vertex < mesh.positions.size()) continue;
        const std::size_t i = vertex - mesh.positions.size();
        EXPECT_LT(glm::distance(cut.uvs[i], glm::vec2(tree.pieces.positions[i])), 1e-5F);
        EXPECT_LT(glm::distance(cut.colours[i], tree.pieces.positions[i] / 2.0F + 0.5F), 1e-5F);
        ++checked;
    }
    EXPECT_GT(checked, 50);
}

TEST(BspPolygons, OneCutAcrossAQuadCountsOnceAndIsMarkedWithoutItsDiagonal) {
    const Mesh mesh{
        .positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0.25F, 0, 1}, {0.25F, 1, 1}, {0.25F, 0, 2}},
        .triangles = {{0, 1, 2}, {0, 2, 3}, {4, 5, 6}}};
    const Bsp tree = valid_polygon_tree(mesh, {.root_splitter = 2, .max_corners = 4});
    EXPECT_EQ(tree.cuts, 1U);
    EXPECT_EQ(tree.polygons, 3U);
    const Surface surface(mesh, tree.pieces);
    float cut_length = 0;
    float outline_length = 0;
    for (TriangleId id = tree.nodes[0].own; id < surface.size(); ++id) {
        for (int i = 0; i < 3; ++i) {
            const float length = glm::distance(surface.corners(id)[i], surface.corners(id)[(i + 1) % 3]);
            if ((tree.pieces.cut_edges[id] >> i & 1) != 0) cut_length += length;
            if ((tree.pieces.cut_edges[id] >> (3 + i) & 1) == 0) outline_length += length;
        }
    }
    EXPECT_FLOAT_EQ(cut_length, 2);
    EXPECT_FLOAT_EQ(outline_length, 6);
}

TEST(BspPolygons, StayWholeInTheOrderOfALimitedTree) {
    const Mesh mesh = piercing_discs(20, 4);
    const std::size_t bytes = statistics(build_bsp(mesh, {.max_corners = 4})).bytes;
    for (const BspSettings& settings :
         {BspSettings{.max_depth = 3, .max_corners = 4}, BspSettings{.budget_bytes = bytes / 2, .max_corners = 4}}) {
        const Bsp tree = valid_polygon_tree(mesh, settings);
        EXPECT_FALSE(statistics(tree).exact);
        EXPECT_LE(statistics(tree).bytes, settings.budget_bytes);
        std::vector<TriangleId> pieces;
        std::vector<PolygonId> polygons;
        back_to_front(mesh, tree, {{1, 2, 3}}, pieces);
        polygon_order(tree.kept_polygons, pieces, polygons);
        EXPECT_EQ(polygons.size(), tree.polygons);
        EXPECT_FALSE(std::ranges::is_sorted(polygons));
    }
    const Mesh large = landscape(80);
    EXPECT_EQ(build_bsp(large, {.budget_bytes = 1, .max_corners = 4}).kept_polygons.size(), large.triangles.size());
}

TEST(BspPolygons, RefuseBadSettingsAndAttributes) {
    Mesh mesh = dressed_square();
    for (const std::uint32_t corners : {1, 2}) {
        EXPECT_THROW(build_bsp(mesh, {.max_corners = corners}), Error);
        EXPECT_THROW(join_polygons(mesh, corners), Error);
    }
    mesh.uvs.pop_back();
    EXPECT_THROW(build_bsp(mesh, {.max_corners = 4}), Error);
    EXPECT_TRUE(join_polygons({}, 4).empty());
    EXPECT_TRUE(build_bsp(Mesh{}, {.max_corners = 4}).kept_polygons.empty());
}

}  // namespace
}  // namespace cleave::testing
