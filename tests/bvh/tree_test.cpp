#include <gtest/gtest.h>

#include <cmath>

#include "cleave/simd/dispatch.hpp"
#include "cleave/trees.hpp"
#include "subjects.hpp"
#include "support/many_threads.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

void expect_refusal(const std::string& words, const std::function<void()>& call) {
    try {
        call();
        ADD_FAILURE() << "nothing was said about " << words;
    } catch (const Error& error) {
        EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
    }
}

TEST(Bvh, IsSoundAndTheSameWithEitherKernel) {
    for (const auto& [name, mesh, scale, settings] : bvh_cases()) {
        const Bvh tree = build_bvh(mesh, settings);
        EXPECT_EQ(bvh_fault(mesh, tree), "") << name;
        EXPECT_FALSE(statistics(tree).limited) << name;
        force_baseline_kernels(true);
        EXPECT_TRUE(build_bvh(mesh, settings) == tree) << name;
        force_baseline_kernels(false);
    }
}

TEST(Bvh, CostsWhatTheFormulaSays) {
    // The root's faces add up to 2 x 4, and each leaf's to 2 x 1.
    const Mesh mesh = mesh_of(std::vector<Triangle>{{glm::vec3(0), glm::vec3(1, 0, 0), glm::vec3(0, 1, 0)},
                                                    {glm::vec3(3, 0, 0), glm::vec3(4, 0, 0), glm::vec3(4, 1, 0)}});
    const BvhStats stats = statistics(build_bvh(mesh, {.max_triangles = 1}));
    EXPECT_EQ(stats.sah_cost, 1.5);
    EXPECT_TRUE(stats.nodes == 3 && stats.leaves == 2 && stats.depth == 1);
    EXPECT_EQ(statistics(build_bvh(mesh)).sah_cost, 2);
}

TEST(Bvh, TheHeuristicBeatsTheSimpleSplitsAtAnyScale) {
    for (const float scale : {1e-20F, 1.0F, 1e20F}) {
        const Mesh mesh = scaled(city(100, 1), scale);
        const auto cost = [&](BvhSplit split) { return statistics(build_bvh(mesh, {split, 2})).sah_cost; };
        EXPECT_LT(cost(BvhSplit::sah), 0.9 * std::min(cost(BvhSplit::middle), cost(BvhSplit::median))) << scale;
    }
}

TEST(Bvh, StaysShallowOnHardModels) {
    for (const Mesh& mesh : {identical_triangles(1000), landscape(22, 0), with_far_vertex(ball(9))}) {
        for (const BvhSplit split : kBvhSplits) EXPECT_LE(statistics(build_bvh(mesh, {split})).depth, 10U);
    }
    // Each is far larger than all before it, so that every split by position parts only one from the rest.
    std::vector<Triangle> growing;
    for (int i = -55; i < 55; ++i) {
        const float size = std::ldexp(1.0F, 2 * i);
        growing.push_back({glm::vec3(size, 0, 0), glm::vec3(2 * size, 0, 0), glm::vec3(size, size, size)});
    }
    const Mesh mesh = mesh_of(growing);
    for (const BvhSplit split : kBvhSplits) {
        const Bvh tree = build_bvh(mesh, {split, 1});
        EXPECT_EQ(bvh_fault(mesh, tree), "");
        EXPECT_EQ(statistics(tree).leaves, growing.size());
        std::vector<TriangleId> touched;
        BvhQueries(mesh, tree).touching({glm::vec3(0), 1e36F}, touched);
        EXPECT_EQ(touched.size(), growing.size());
    }
}

TEST(Bvh, StopsWithinItsBudget) {
    const Mesh mesh = ball(12);
    const std::size_t whole = statistics(build_bvh(mesh, {.max_triangles = 2})).bytes;
    for (const std::size_t budget : {whole, whole - 1, whole / 2}) {
        const Bvh tree = build_bvh(mesh, {.max_triangles = 2, .budget_bytes = budget});
        const BvhStats stats = statistics(tree);
        EXPECT_EQ(bvh_fault(mesh, tree), "");
        EXPECT_EQ(stats.limited, budget < whole);
        EXPECT_TRUE(stats.bytes <= budget && stats.bytes > budget * 3 / 4) << stats.bytes << " of " << budget;
    }
    EXPECT_EQ(build_bvh(mesh, {.budget_bytes = 0}).nodes.size(), 1U);
}

TEST(Bvh, RefusesBadInputByName) {
    const Mesh mesh = ball(3);
    expect_refusal("max_triangles", [&] { build_bvh(mesh, {.max_triangles = 0}); });
    expect_refusal("max_depth", [&] { build_bvh(mesh, {.max_depth = kDeepestBvh + 1}); });
    expect_refusal("split", [&] { build_bvh(mesh, {static_cast<BvhSplit>(3)}); });
    expect_refusal("too large", [&] { build_bvh(scaled(mesh, 1e38F)); });
    expect_refusal("not a number", [&] { build_bvh(scaled(mesh, std::nanf(""))); });
    expect_refusal("built from", [&] { BvhQueries(ball(2), build_bvh(mesh)); });
    expect_refusal("outside its leaf", [&] { BvhQueries(scaled(mesh, 0.9F), build_bvh(mesh)); });
    std::vector<RayResult> too_few(1);
    expect_refusal("2 rays", [&] { BvhQueries(mesh, build_bvh(mesh)).nearest_hits(std::vector<Ray>(2), too_few); });

    Progress cancelled;
    cancelled.cancel();
    EXPECT_THROW(build_bvh(mesh, {}, &cancelled), Cancelled);
}

TEST(Bvh, OfNothingIsEmpty) {
    const Mesh nothing;
    const Bvh tree = build_bvh(nothing);
    const BvhQueries queries(nothing, tree);
    std::vector<TriangleId> touched{1};
    queries.touching({glm::vec3(0), 1}, touched);
    std::vector<AnyHitResult> blocked{{true}};
    queries.any_hits(std::vector<Ray>(1), blocked);
    EXPECT_TRUE(tree.nodes.empty() && touched.empty() && cull(tree, {}).ranges.empty() && statistics(tree).bytes == 0);
    EXPECT_FALSE(queries.nearest_hit({}).hit || blocked[0].hit || queries.first_touch({}, 1).hit ||
                 queries.closest_point({}).hit);
}

// The model is large enough for every parallel loop to fork, so that the thread sanitizer can find a race in it.
TEST(BvhInParallel, GivesWhatOneThreadGives) {
    const Mesh mesh = with_vast_floor(landscape(110));
    for (const BvhSettings& settings : {BvhSettings{}, {BvhSplit::median, 1}, {.budget_bytes = 1'200'000}}) {
        const auto answers = [&] {
            Progress progress;
            std::pair<Bvh, std::vector<TriangleId>> built{build_bvh(mesh, settings, &progress), {}};
            BvhQueries(mesh, built.first, &progress).touching({glm::vec3(0), 0.5F}, built.second);
            EXPECT_EQ(progress.fraction(), 1);
            return built;
        };
        set_thread_limit(1);
        const auto serial = answers();
        set_thread_limit(0);
        EXPECT_EQ(bvh_fault(mesh, serial.first), "");
        EXPECT_FALSE(serial.second.empty());

        const ManyThreads threads(3);
        EXPECT_TRUE(answers() == serial);
        EXPECT_GT(threads.submitted_tasks(), 0);
    }
}

}  // namespace
}  // namespace cleave::testing
