#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "cleave/support/random.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "trees/brute_force.hpp"
#include "workspaces/impacts/volley.hpp"

namespace cleave::testing {
namespace {

Shared<PreparedTree> ready_for_shots(const TreeType& type, Mesh mesh) {
    Progress progress;
    return share(prepare_queries(tree_of(type, model_of(std::move(mesh))), progress));
}

// A floor at y = 0 and a roof at y = 2, each 200 wide.
Mesh floor_and_roof() {
    Mesh mesh;
    for (const float y : {0.0F, 2.0F}) {
        const auto first = static_cast<unsigned>(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(), {{-100, y, -100}, {100, y, -100}, {0, y, 100}});
        mesh.triangles.emplace_back(first, first + 1, first + 2);
    }
    mesh.objects = {"floor", "roof"};
    mesh.triangle_objects = {0, 1};
    return mesh;
}

TEST(RaySteps, AccountForEveryNodeAndTriangleOfTheRealSearchInEveryTree) {
    for (const TreeType* type : tree_types()) {
        SCOPED_TRACE(type->noun);
        const Shared<PreparedTree> prepared = ready_for_shots(*type, shards(400, 2));
        const BruteForceQueries brute(prepared->tree->mesh());
        Random random(5);
        std::size_t drops = 0;
        for (int i = 0; i < 100; ++i) {
            const glm::vec3 from = random.direction() * 2.0F;
            const Ray ray{from, glm::normalize(random.direction() * 0.6F - from)};
            const RaySteps search = record_ray(*prepared, ray);

            // Each node that goes on the stack leaves it once, by being entered or dropped.
            std::set<NodeId> stack;
            Visits counted;
            float limit = kInfinity;
            for (std::uint32_t number = 0; number < search.last(); ++number) {
                const RayStep& step = search.steps[number];
                if (step.enters) counted.nodes += static_cast<std::uint32_t>(stack.erase(step.node));
                for (const NodeId node : step.rejected) {
                    EXPECT_EQ(stack.erase(node), step.kind == RayStep::Kind::drop ? 1U : 0U);
                }
                stack.insert(step.pushed.begin(), step.pushed.end());
                EXPECT_EQ(search.waiting(number).size(), stack.size());
                counted.triangles += static_cast<std::uint32_t>(step.tested.size());
                EXPECT_EQ(step.shortens, step.hit && step.hit->distance < limit);
                if (step.hit) limit = step.hit->distance;
                drops += step.kind == RayStep::Kind::drop ? 1 : 0;
            }
            EXPECT_TRUE(stack.empty());
            EXPECT_EQ(counted.nodes, search.visits.nodes);
            EXPECT_EQ(counted.triangles, search.visits.triangles);
            const std::optional<Hit> expected = brute.hit(ray);
            ASSERT_EQ(search.steps.back().hit.has_value(), expected.has_value());
            EXPECT_TRUE(!expected || search.steps.back().hit->triangle == expected->triangle);
        }
        EXPECT_GT(drops, 0U);
    }
}

TEST(RaySteps, ExplainEachStepInOneSentence) {
    const Shared<PreparedTree> prepared = ready_for_shots(default_tree_type(), floor_and_roof());
    const RaySteps down = record_ray(*prepared, {{0, 1.5F, 0}, {0, -1, 0}});
    ASSERT_EQ(down.last(), 2U);
    EXPECT_EQ(down.sentence(0), "The ray meets the root's bounds, so the root goes on the stack.");
    EXPECT_EQ(down.sentence(1), "The ray enters the root and tests 2 triangles: a hit shortens it to distance 1.5.");
    EXPECT_EQ(down.sentence(2),
              "The search ends because the stack is empty, so the hit at distance 1.5 is the nearest.");

    const RaySteps away = record_ray(*prepared, {{0, 500, 0}, {0, 1, 0}});
    ASSERT_EQ(away.last(), 1U);
    EXPECT_EQ(away.sentence(0), "The ray misses the root's bounds, so nothing goes on the stack.");
    EXPECT_EQ(away.sentence(1), "The search ends because the stack is empty, and the ray has hit nothing.");
}

TEST(Volley, AClickHitsWhatWasClickedFromInsideARoomOrThroughARoofThatIsCutAway) {
    const Shared<PreparedTree> prepared = ready_for_shots(default_tree_type(), floor_and_roof());
    const Aim large{.missile = 1, .blast = 2};
    Progress progress;
    for (const glm::dvec3 eye : {glm::dvec3(0, 1.5, 4), glm::dvec3(0, 30, 4)}) {
        const Aim aim = aimed(large, *prepared, eye, glm::dvec3(0));
        EXPECT_EQ(aim.shot.eye == eye, eye.y < 2);
        EXPECT_DOUBLE_EQ(aim.blast, 2 * aim.missile);
        const Volley volley = fire(prepared, aim, progress);
        ASSERT_TRUE(volley.flights[0].stop);
        EXPECT_LT(glm::length(volley.flights[0].stop->point), 0.1);
        EXPECT_TRUE(outcome_text(volley).starts_with("The missile hits \"floor\" on triangle 0"));
    }
    EXPECT_EQ(aimed(large, *prepared, {0, 30, 4}, {0, 2, 0}).missile, large.missile);
}

}  // namespace
}  // namespace cleave::testing
