#include "level/walk.hpp"

#include <gtest/gtest.h>

#include "support/house.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "trees/brute_force.hpp"

namespace cleave {
namespace {

struct Stroll {
    explicit Stroll(Mesh mesh = testing::house(testing::Shell::facing_out), float height = 1.6F)
        : prepared(
              prepare_queries(testing::tree_of(default_tree_type(), testing::model_of(std::move(mesh))), progress)),
          eye_height(height) {}

    Walker operator()(glm::vec3 eye, glm::vec3 step, float fall = 100) const {
        return walked(Probe(prepared, UpAxis::y), eye_height, eye, step, fall);
    }

    Progress progress;
    PreparedTree prepared;
    float eye_height;
};

TEST(Walk, KeepsItsHeightThroughADoor) {
    EXPECT_LT(glm::distance(Stroll()({8, 1.6, 5.5}, {7, 0, 0}).eye, {15, 1.6, 5.5}), 1e-3);
}

TEST(Walk, SlidesAlongAWall) {
    const glm::vec3 eye = Stroll()({11, 1.6, 7}, {4, 0, 3}).eye;
    EXPECT_NEAR(eye.x, 11.9 - 0.32, 0.02);
    EXPECT_NEAR(eye.z, 10, 1e-3);
}

TEST(Walk, ClimbsStairsButNotATable) {
    const Stroll stroll;
    EXPECT_LT(glm::distance(stroll({14, 1.6, 10}, {6, 0, 0}).eye, {20, 2.4, 10}), 1e-3);
    EXPECT_LT(glm::distance(stroll({20, 2.4, 10}, {-6, 0, 0}, 0).eye, {14, 1.6, 10}), 1e-3);
    const glm::vec3 stopped = stroll({4, 1.6, 1}, {0, 0, 5}).eye;
    EXPECT_LT(stopped.z, 3);
    EXPECT_NEAR(stopped.y, 1.6, 1e-3);
}

TEST(Walk, FallsNoFasterThanItIsTold) {
    const Stroll stroll;
    const Walker first = stroll({8, 2.7, 8}, glm::vec3(0), 0.1F);
    EXPECT_TRUE(first.falling);
    EXPECT_NEAR(first.eye.y, 2.6, 1e-3);
    const Walker landed = stroll(first.eye, glm::vec3(0), 5);
    EXPECT_FALSE(landed.falling);
    EXPECT_NEAR(landed.eye.y, 1.6, 1e-3);
}

TEST(Walk, StopsAtTheEdgeOfTheWorld) {
    const Stroll stroll(testing::landscape(4, 0), 0.1F);
    const Box bounds = stroll.prepared.tree->model()->bounds;
    const glm::vec3 eye = stroll(bounds.center() + glm::vec3(0, 0.1, 0), {5, 0, 0}).eye;
    EXPECT_NEAR(eye.x, bounds.max.x, 0.02);
}

TEST(Walk, NeverPassesThroughASurface) {
    const Stroll stroll;
    const BruteForceQueries brute_force(stroll.prepared.tree->mesh());
    Random random(1);
    glm::vec3 eye(13, 1.6, 5.5);
    float travelled = 0;
    for (int leg = 0; leg < 60; ++leg) {
        const glm::vec3 step = random.direction() * glm::vec3(0.15, 0, 0.15);
        for (int i = 0; i < 40; ++i) {
            const glm::vec3 next = stroll(eye, step).eye;
            const float length = glm::distance(eye, next);
            ASSERT_FALSE(length > 0 && brute_force.hit({eye, (next - eye) / length, length}));
            travelled += length;
            eye = next;
        }
        ASSERT_GT(brute_force.closest_point(eye, nullptr).hit.value().distance, 0.1);
    }
    EXPECT_GT(travelled, 100);
}

}  // namespace
}  // namespace cleave
