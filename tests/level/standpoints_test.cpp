#include "level/standpoints.hpp"

#include <gtest/gtest.h>

#include "support/house.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "trees/brute_force.hpp"

namespace cleave {
namespace {

using testing::Shell;

Model surveyed_mesh(Mesh mesh) {
    Progress progress;
    return surveyed(make_model("test.obj", "test.obj", {.mesh = std::move(mesh)}), progress);
}

std::vector<Standpoint> standpoints_in(Mesh mesh, UpAxis up = UpAxis::y, std::uint64_t seed = 1) {
    Progress progress;
    PreparedTree prepared;
    return standpoints(testing::model_of(std::move(mesh)), up, 200, seed, prepared, progress);
}

TEST(Standpoints, LieOnTheFloorsOfRoomsWhicheverWayTheShellFaces) {
    for (const Shell shell : {Shell::facing_out, Shell::facing_in, Shell::inside_out}) {
        SCOPED_TRACE(static_cast<int>(shell));
        const Mesh mesh = testing::house(shell);
        const BruteForceQueries brute_force(mesh);
        const std::vector<Standpoint> found = standpoints_in(mesh);
        ASSERT_EQ(found.size(), 200U);
        int in_the_west = 0;
        for (const Standpoint& point : found) {
            EXPECT_NEAR(brute_force.hit({point.eye, {0, -1, 0}}).value().distance, 1.6, 1e-4);
            EXPECT_LT(point.eye.y, 3) << "on the roof";
            EXPECT_TRUE(point.eye.x > 16 || point.eye.y < 1.7) << "on the table";
            EXPECT_GT(brute_force.closest_point(point.eye, nullptr).hit.value().distance, 0.1);
            EXPECT_EQ(point.ahead.y, 0);
            in_the_west += point.eye.x < 12 ? 1 : 0;
        }
        EXPECT_NEAR(in_the_west, 100, 25);
    }
}

TEST(Standpoints, DependOnTheSeedAlone) {
    const Mesh mesh = testing::house(Shell::facing_in);
    EXPECT_EQ(standpoints_in(mesh), standpoints_in(mesh));
    EXPECT_NE(standpoints_in(mesh), standpoints_in(mesh, UpAxis::y, 2));
}

TEST(Standpoints, FollowTheUpAxis) {
    Mesh mesh = testing::house(Shell::facing_out);
    for (glm::vec3& position : mesh.positions) position = {position.x, -position.z, position.y};
    const std::vector<Standpoint> found = standpoints_in(mesh, UpAxis::z);
    ASSERT_FALSE(found.empty());
    for (const Standpoint& point : found) EXPECT_TRUE(point.eye.z > 1.59 && point.eye.z < 2.41) << point.eye.z;
}

TEST(Survey, TellsRoomsFromGroundAndFromObjects) {
    const auto kind = [](Mesh mesh) { return surveyed_mesh(std::move(mesh)).level(UpAxis::y).kind; };
    EXPECT_EQ(kind(testing::house(Shell::facing_out)), LevelKind::indoors);
    EXPECT_EQ(kind(testing::with_vast_floor(testing::house(Shell::facing_out))), LevelKind::indoors);
    EXPECT_EQ(kind(testing::landscape(16)), LevelKind::open_air);
    EXPECT_EQ(kind(testing::ball(8)), LevelKind::object);
    EXPECT_EQ(kind(testing::shards(300, 1)), LevelKind::object);
    EXPECT_TRUE(standpoints_in(testing::ball(8)).empty());
}

TEST(Survey, CutsBetweenTheEyeAndTheCeiling) {
    for (const Shell shell : {Shell::facing_out, Shell::facing_in, Shell::inside_out}) {
        const Level level = surveyed_mesh(testing::house(shell)).level(UpAxis::y);
        EXPECT_GT(level.cut_height, 1.6);
        EXPECT_LT(level.cut_height, 3);
        EXPECT_EQ(level.one_sided, shell != Shell::inside_out);
    }
}

TEST(Survey, SizesThePlayerInAnyUnit) {
    const auto eye_height = [](float scale) {
        return surveyed_mesh(testing::scaled(testing::house(Shell::facing_in), scale)).level(UpAxis::y).eye_height;
    };
    EXPECT_FLOAT_EQ(eye_height(100), 160);
    EXPECT_NEAR(eye_height(1e-3F), 1.5e-3, 0.4e-3);
}

}  // namespace
}  // namespace cleave
