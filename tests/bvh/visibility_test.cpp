// Baked visibility, against rays that are cast from eyes which took no part.
#include <gtest/gtest.h>

#include <algorithm>

#include "cleave/bvh/queries.hpp"
#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "cleave/visibility/inspect.hpp"
#include "support/house.hpp"
#include "support/many_threads.hpp"
#include "support/models.hpp"

namespace cleave {
namespace {

constexpr BakeSettings kQuickBake{.samples = 30'000, .view_cells = 24, .cluster_triangles = 2, .back_faces = false};

// The platform is in the house's east room, and the wall hides it from this corner of the west room.
constexpr glm::vec3 kWestCorner{11, 1.6F, 11};
constexpr glm::vec3 kAbovePlatform{22, 2, 10};

// Where a wall at x = 0 parts two balls.
std::vector<Triangle> balls_and_wall() {
    const Mesh ball = testing::ball(2);
    std::vector<Triangle> triangles{{{{0, -9, -9}, {0, 9, -9}, {0, 9, 9}}}, {{{0, -9, -9}, {0, 9, 9}, {0, -9, 9}}}};
    for (const float x : {-4.0F, 4.0F}) {
        for (TriangleId id = 0; id < ball.triangles.size(); ++id) {
            Triangle corners = MeshSpans(ball).corners(id);
            for (glm::vec3& corner : corners) corner.x += x;
            triangles.push_back(corners);
        }
    }
    return triangles;
}

std::vector<bool> triangles_kept_at(const VisibleSets& sets, glm::vec3 eye) {
    std::vector<std::uint32_t> clusters;
    visible_clusters(sets, eye, clusters);
    std::vector<bool> kept(sets.triangles.size());
    for (const std::uint32_t cluster : clusters) {
        const Range range = sets.clusters[cluster].triangles;
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) kept[sets.triangles[entry]] = true;
    }
    return kept;
}

TriangleId triangle_toward(const Mesh& mesh, glm::vec3 from, glm::vec3 direction) {
    return BvhQueries(mesh, build_bvh(mesh)).nearest_hit({from, direction}).hit.value().triangle;
}

// Whether an eye on the wall's front keeps the face of the far ball that is turned toward it.
bool sees_far_ball(const std::vector<Triangle>& triangles, float side, bool back_faces, const BakeHints& hints = {}) {
    const Mesh mesh = testing::mesh_of(triangles);
    BakeSettings settings = kQuickBake;
    settings.back_faces = back_faces;
    const VisibleSets sets = bake_visibility(mesh, settings, hints);
    const glm::vec3 eye(2 * side, 0.3F, 0.2F);
    EXPECT_TRUE(find_cell(sets, eye));
    return triangles_kept_at(sets, eye)[triangle_toward(mesh, {-side, 0.1F, 0.2F}, {-side, 0, 0})];
}

TEST(Visibility, KeepsWhatRaysFromOtherEyesMeetAndDropsTheNextRoom) {
    for (const auto& [shell, back_faces] :
         {std::pair{testing::Shell::facing_out, false}, {testing::Shell::inside_out, true}}) {
        const Mesh mesh = testing::house(shell);
        BakeSettings settings = kQuickBake;
        settings.back_faces = back_faces;
        const VisibleSets sets = bake_visibility(mesh, settings);
        check_sets(sets);
        EXPECT_LE(cell_count(sets), 24U);

        const BvhQueries queries(mesh, build_bvh(mesh));
        Random random(5);
        int lost = 0;
        for (int view = 0; view < 40; ++view) {
            glm::vec3 eye = random.between({0.1F, 1, 0.1F}, {11.5F, 2.9F, 11.9F});
            eye.x += view % 2 == 0 ? 0 : 12.4F;
            const std::vector<bool> kept = triangles_kept_at(sets, eye);
            for (int ray = 0; ray < 100; ++ray)
                lost += kept[queries.nearest_hit({eye, random.direction()}).hit.value().triangle] ? 0 : 1;
        }
        EXPECT_LE(lost, 8);
        const TriangleId platform = triangle_toward(mesh, kAbovePlatform, {0, -1, 0});
        EXPECT_TRUE(triangles_kept_at(sets, kAbovePlatform)[platform]);
        EXPECT_FALSE(triangles_kept_at(sets, kWestCorner)[platform]);
    }
}

TEST(Visibility, OnlyWhatIsDrawnAndOpaqueHides) {
    std::vector<Triangle> triangles = balls_and_wall();
    EXPECT_FALSE(sees_far_ball(triangles, 1, true));
    EXPECT_FALSE(sees_far_ball(triangles, -1, true));
    EXPECT_FALSE(sees_far_ball(triangles, 1, false));
    const std::vector<TriangleId> glass{0, 1};
    EXPECT_TRUE(sees_far_ball(triangles, 1, true, {.see_through = glass}));
    // The wall has a back of its own now, in the same plane.
    for (const int id : {0, 1}) triangles.push_back({triangles[id][2], triangles[id][1], triangles[id][0]});
    EXPECT_FALSE(sees_far_ball(triangles, 1, false));
    EXPECT_FALSE(sees_far_ball(triangles, -1, false));
}

TEST(Visibility, ASheetWithOneSideIsSeenThroughFromBehind) {
    Mesh mesh = testing::house(testing::Shell::facing_in);
    const TriangleId platform = triangle_toward(mesh, kAbovePlatform, {0, -1, 0});
    // This faces east, across the whole east room.
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), {{19, 0, 0}, {19, 3, 0}, {19, 3, 12}, {19, 0, 12}});
    mesh.triangles.insert(mesh.triangles.end(), {first + glm::uvec3(0, 1, 2), first + glm::uvec3(0, 2, 3)});
    const TriangleId east_wall = triangle_toward(mesh, kAbovePlatform, {1, 0, 0});
    const std::vector<bool> kept = triangles_kept_at(bake_visibility(mesh, kQuickBake), {14, 2, 10});
    EXPECT_TRUE(kept[platform] && kept[east_wall]);
}

TEST(Visibility, IsTheSameOnManyThreadsAndFromOwnArrays) {
    const Mesh mesh = testing::city(20, 3);
    set_thread_limit(1);
    const VisibleSets alone = bake_visibility(mesh, kQuickBake);
    set_thread_limit(0);
    std::vector<std::uint16_t> indices;
    for (const glm::uvec3& triangle : mesh.triangles) {
        for (int corner = 0; corner < 3; ++corner) indices.push_back(static_cast<std::uint16_t>(triangle[corner]));
    }
    const testing::ManyThreads threads(3);
    EXPECT_TRUE(alone == bake_visibility({{&mesh.positions[0].x, mesh.positions.size()}, indices}, kQuickBake));
    EXPECT_GT(cell_count(alone), 1U);
}

TEST(Visibility, AnEyeInNoCellKeepsEverything) {
    const Mesh mesh = testing::house(testing::Shell::facing_in);
    const VisibleSets sets = bake_visibility(mesh, kQuickBake);
    for (const glm::vec3 eye : {glm::vec3(100, 1, 1), glm::vec3(std::nanf(""))}) {
        EXPECT_FALSE(find_cell(sets, eye));
        EXPECT_EQ(std::ranges::count(triangles_kept_at(sets, eye), false), 0);
    }
    std::size_t cells = 0;
    for_each_cell(sets, [&](const ViewCell& cell, std::span<const std::uint32_t> listed) {
        std::vector<std::uint32_t> clusters;
        visible_clusters(sets, cell.box.center(), clusters);
        EXPECT_TRUE(find_cell(sets, cell.box.center()) == cell && std::ranges::equal(clusters, listed));
        ++cells;
    });
    EXPECT_EQ(cells, cell_count(sets));
}

TEST(Visibility, OddMeshesAndSettingsGiveValidSets) {
    const std::vector<Triangle> point{{glm::vec3(1), glm::vec3(1), glm::vec3(1)}};
    for (const Mesh& mesh :
         {Mesh{}, testing::mesh_of(point), testing::landscape(2, 0), testing::scaled(testing::ball(1), 1e-12F),
          testing::scaled(testing::ball(1), 1e12F), testing::with_far_vertex(testing::shards(20, 1))}) {
        check_sets(bake_visibility(mesh, {.samples = 1}));
        check_sets(bake_visibility(mesh, {.samples = 3000, .view_cells = 1000, .back_faces = false}));
    }
}

TEST(Visibility, KeepsToItsBudgetAndStopsWhenAsked) {
    const Mesh mesh = testing::city(20, 3);
    const VisibleSets sets = bake_visibility(mesh, {.samples = 10'000, .view_cells = 100'000, .budget_bytes = 1 << 20});
    EXPECT_TRUE(sets.limited);
    check_sets(sets);

    EXPECT_THROW(bake_visibility(mesh, {.budget_bytes = 1000}), Error);
    EXPECT_THROW(bake_visibility(mesh, {.samples = 0}), Error);
    EXPECT_THROW(bake_visibility(mesh, {.view_cells = 0}), Error);
    EXPECT_THROW(bake_visibility(mesh, {.cluster_triangles = 0}), Error);
    const std::vector<TriangleId> missing{100'000};
    EXPECT_THROW(bake_visibility(mesh, {}, {.see_through = missing}), Error);
    Progress progress;
    progress.cancel();
    EXPECT_THROW(bake_visibility(mesh, {}, {}, &progress), Cancelled);
}

}  // namespace
}  // namespace cleave
