#include "scene/tuner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <thread>

#include "cleave/support/error.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

TEST(Tuner, ReportsTrueTrialsForEachWorkload) {
    const Mesh mesh = landscape(30);
    for (const Workload workload : {Workload::rays, Workload::spheres, Workload::culling}) {
        const TuneRequest request{.base = {.max_triangles = 33, .max_depth = 2, .root = RootShape::fit},
                                  .workload = workload};
        Progress progress;
        const Tuning tuning = tune(mesh, request, &progress);
        std::set<std::pair<std::uint32_t, std::uint32_t>> tried;
        for (const Trial& trial : tuning.trials) {
            OctreeSettings settings = request.base;
            settings.max_triangles = trial.max_triangles;
            settings.max_depth = trial.max_depth;
            EXPECT_EQ(trial.bytes, statistics(build_octree(mesh, settings)).bytes);
            EXPECT_GT(trial.build_ms, 0);
            EXPECT_GT(trial.query_ms, 0);
            EXPECT_TRUE(tried.emplace(trial.max_triangles, trial.max_depth).second);
        }
        EXPECT_GE(tried.size(), 8U);
        EXPECT_TRUE(tried.contains({33, 2}));
        EXPECT_TRUE(tuning.trials.at(tuning.best).pareto);
        EXPECT_GT(tuning.queries, 0U);
        EXPECT_GT(tuning.brute_force_ms, 0);
        EXPECT_EQ(progress.fraction(), 1);
    }
}

TEST(Tuner, RecommendsTheSmallestTreeThatIsNearlyAsFastAsAny) {
    Tuning tuning{.trials = {{.bytes = 100, .query_ms = 9},
                             {.bytes = 400, .query_ms = 4},
                             {.bytes = 200, .query_ms = 4.25},
                             {.bytes = 300, .query_ms = 4.3},
                             {.bytes = 900, .query_ms = 5}},
                  .brute_force_ms = 850};
    recommend(tuning);
    std::vector<bool> marks;
    marks.reserve(tuning.trials.size());
    for (const Trial& trial : tuning.trials) marks.push_back(trial.pareto);
    EXPECT_EQ(marks, (std::vector{true, true, true, false, false}));
    EXPECT_EQ(tuning.best, 2U);
    EXPECT_EQ(
        tuning.reason,
        "It is within 7% of the fastest tree's time with 50% less memory; it is 200 times as fast as brute force.");

    tuning.trials[1].query_ms = 1;
    tuning.brute_force_ms = 1;
    recommend(tuning);
    EXPECT_EQ(tuning.best, 1U);
    EXPECT_EQ(tuning.reason, "It is the fastest tree, and no smaller one comes close, but brute force is as fast.");
}

TEST(Tuner, UsesTheGivenQueriesAndKeepsToTheBudget) {
    const TuneRequest request{
        .base = {.budget_bytes = 60'000}, .rays = {Ray{{0, 0, 3}}, Ray{{0.1F, 0, 3}}}, .radius = 0.1F};
    const Tuning tuning = tune(shards(300, 1), request);
    EXPECT_EQ(tuning.queries, 2U);
    EXPECT_TRUE(std::ranges::any_of(tuning.trials, &Trial::limited));
    for (const Trial& trial : tuning.trials) EXPECT_LE(trial.bytes, request.base.budget_bytes);
}

TEST(Tuner, StopsWhenCancelled) {
    Progress progress;
    const std::jthread watcher([&] {
        while (progress.fraction() == 0) std::this_thread::yield();
        progress.cancel();
    });
    EXPECT_THROW(tune(shards(2000, 1), {}, &progress), Cancelled);
    EXPECT_LT(progress.fraction(), 1);
}

TEST(Tuner, RefusesAMeshWithNoTriangles) { EXPECT_THROW(tune({}, {}), Error); }

}  // namespace
}  // namespace cleave::testing
