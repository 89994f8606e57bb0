// What the library does with a caller's mistakes.
#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "cleave/cleave.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

// A strip long enough to be checked in several chunks.
Mesh long_strip() {
    constexpr std::uint32_t kPositions = 70'000;
    Mesh mesh;
    for (std::uint32_t i = 0; i < kPositions; ++i) mesh.positions.emplace_back(i / 2, i % 2, 0);
    for (std::uint32_t i = 2; i < kPositions; ++i) mesh.triangles.emplace_back(i - 2, i - 1, i);
    return mesh;
}

std::string error_of(const auto& call) {
    try {
        call();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

TEST(BadMesh, TheFirstPositionThatIsNotFiniteIsNamed) {
    Mesh mesh = long_strip();
    mesh.positions.back().z = -kInfinity;
    EXPECT_EQ(error_of([&] { build_octree(mesh); }), "the mesh's position 69999 is infinite: (34999, 1, -inf)");
    mesh.positions[3].x = NAN;
    EXPECT_EQ(error_of([&] { build_octree(mesh); }), "the mesh's position 3 is not a number: (nan, 1, 0)");
}

TEST(BadMesh, TheFirstIndexOutOfRangeIsNamed) {
    Mesh mesh = long_strip();
    mesh.triangles.back().z = 70'000;
    EXPECT_EQ(error_of([&] { build_octree(mesh); }),
              "the mesh's triangle 69997 has the index 70000, which is out of range for 70000 positions");
    mesh.triangles[1].x = 4'000'000'000;
    EXPECT_EQ(error_of([&] { build_octree(mesh); }),
              "the mesh's triangle 1 has the index 4000000000, which is out of range for 70000 positions");
}

TEST(BadMesh, EveryCallThatReadsTrianglesRefusesIt) {
    const Octree tree = build_octree(ball(3));
    Mesh out_of_range = ball(3);
    out_of_range.triangles[5].y = 4'000'000'000;
    Mesh not_a_number = ball(3);
    not_a_number.positions[5].y = NAN;
    std::vector<TriangleId> order;
    for (const Mesh& mesh : {out_of_range, not_a_number}) {
        const std::string error = error_of([&] { build_octree(mesh); });
        EXPECT_NE(error.find(" 5 "), std::string::npos);
        EXPECT_EQ(error_of([&] { surface_area(mesh); }), error);
        EXPECT_EQ(error_of([&] { return OctreeQueries(mesh, tree); }), error);
        EXPECT_EQ(error_of([&] { back_to_front(mesh, tree, {}, order); }), error);
    }
}

TEST(BadMesh, OneWhoseCellsWouldOverflowIsRefused) {
    EXPECT_EQ(error_of([] { build_octree(scaled(ball(3), 3e38F)); }),
              "the mesh is too large for an octree: its root cell would reach beyond 1.7e+38");
    EXPECT_EQ(error_of([] { build_octree(scaled(ball(3), 1e38F)); }), "no error");
}

TEST(BadMesh, OneThatIsNotTheTreesIsRefused) {
    const Mesh mesh = ball(4);
    const Octree tree = build_octree(mesh, {.straddle = Straddle::split});
    std::vector<TriangleId> order;
    const std::string fewer = "the mesh is not the octree's: it has 48 triangles, and the tree was built from 192";
    EXPECT_EQ(error_of([&] { return OctreeQueries(ball(2), tree); }), fewer);
    EXPECT_EQ(error_of([&] { back_to_front(ball(2), tree, {}, order); }), fewer);
    EXPECT_EQ(error_of([&] { return OctreeQueries(scaled(mesh, 2), tree); }),
              "the mesh is not the octree's: a triangle lies outside the tree's root");

    const Mesh cut = shards(60, 1);
    Mesh longer = cut;
    longer.positions.emplace_back(0);
    EXPECT_EQ(error_of([&] { back_to_front(longer, build_octree(cut, tree.settings), {}, order); }),
              "the mesh is not the octree's: it has 181 positions, and the tree's pieces need 180");
}

TEST(EmptyOctree, GivesNothing) {
    const Octree empty{.root = {glm::vec3(-1), glm::vec3(1)}};
    const Culled culled = cull(empty, Frustum::from_matrix(glm::mat4(1)));
    EXPECT_TRUE(culled.ranges.empty());
    EXPECT_EQ(culled.nodes_tested, 0U);
    EXPECT_EQ(node_at(empty, glm::vec3(0)), kNoNode);
    EXPECT_EQ(statistics(empty).unshaken_nodes, 0U);
    EXPECT_EQ(statistics(empty).bytes, 0U);

    for (const auto& [mesh, tree] :
         {std::pair(Mesh{}, Octree{}), std::pair(ball(3), Octree{}), std::pair(Mesh{}, build_octree(ball(3)))}) {
        std::vector<TriangleId> ids{7};
        back_to_front(mesh, tree, {}, ids);
        EXPECT_TRUE(ids.empty());
        const OctreeQueries queries(mesh, tree);
        EXPECT_FALSE(queries.nearest_hit({}).hit);
        EXPECT_FALSE(queries.first_touch({}, 5).hit);
        ids = {7};
        EXPECT_EQ(queries.touching({glm::vec3(0), 5}, ids).triangles, 0U);
        EXPECT_TRUE(ids.empty());
    }
}

}  // namespace
}  // namespace cleave::testing
