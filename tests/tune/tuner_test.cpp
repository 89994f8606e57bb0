#include "tune/tuner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <thread>

#include "cleave/geometry/camera.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/threads.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "trees/bsp/bsp_type.hpp"
#include "trees/octree/octree_type.hpp"
#include "tune/verdict.hpp"

namespace cleave::testing {
namespace {

std::vector<const TreeType*> every_type() { return {tree_types().begin(), tree_types().end()}; }

TEST(Tuner, ReportsTrueTrialsOfEveryTree) {
    const Shared<Model> model = model_of(landscape(10));
    TuneRequest request{.types = every_type(), .base = {.octree = {.max_triangles = 33, .max_depth = 2}}};
    Random random(1);
    while (request.rays.size() < 16) request.rays.push_back({{0, 1, 0}, random.direction()});
    Progress progress;
    const Tuning tuning = tune(model, request, &progress);
    std::set<std::pair<const TreeType*, SizeLimits>> tried;
    for (const Trial& trial : tuning.trials) {
        Progress unwatched;
        const PreparedTree built =
            prepare_queries(tree_of(*trial.type, model, trial.applied_to(request.base)), unwatched);
        Work work;
        for (const Ray& ray : request.rays) {
            const Visits visits = built.queries->nearest_hit(ray, nullptr).visits;
            work.nodes += visits.nodes / 16.0;
            work.triangles += visits.triangles / 16.0;
        }
        EXPECT_EQ(trial.bytes, built.tree->summary().bytes);
        EXPECT_EQ(trial.work.nodes, work.nodes);
        EXPECT_EQ(trial.work.triangles, work.triangles);
        EXPECT_GT(trial.query_ms, 0);
        EXPECT_TRUE(tried.emplace(trial.type, trial.limits).second);
    }
    for (const TreeType* type : tree_types()) {
        EXPECT_GE(std::ranges::count(tuning.trials, type, &Trial::type), 4) << type->name;
        EXPECT_TRUE(tried.contains({type, type->tune_axes.get(request.base)})) << type->name;
    }
    EXPECT_TRUE(tuning.trials.at(tuning.best).pareto);
    EXPECT_EQ(progress.fraction(), 1);
}

TEST(Tuner, CountsTheSameWorkOnAnyNumberOfThreads) {
    const Shared<Model> model = model_of(landscape(10));
    const auto race_on = [&](unsigned threads) {
        set_thread_limit(threads);
        const Tuning tuning = tune(model, {.workload = Workload::spheres});
        std::vector<double> works(tuning.trials.size());
        std::ranges::transform(tuning.trials, works.begin(), [](const Trial& trial) { return trial.work.total; });
        return std::pair(works, tuning.reason);
    };
    const auto on_one = race_on(1);
    EXPECT_EQ(on_one, race_on(0));
}

Trial trial_of(const TreeType& type, std::uint32_t leaf, std::size_t bytes, double work) {
    // The times run against the work, so that a verdict that read them would differ.
    return {.type = &type, .limits = {leaf, 7}, .bytes = bytes, .work = {.total = work}, .query_ms = 1 / work};
}

TEST(Verdict, IsTheSmallestTreeThatDoesNearlyTheLeastWork) {
    const TreeType& octree = octree_type();
    Tuning tuning{
        .trials = {trial_of(octree, 64, 100, 900), trial_of(octree, 8, 400, 400), trial_of(octree, 32, 200, 404),
                   trial_of(octree, 16, 300, 406), trial_of(octree, 4, 900, 500)},
        .brute_force_work = 80'800};
    recommend(tuning);
    std::vector<bool> marks(tuning.trials.size());
    std::transform(tuning.trials.begin(), tuning.trials.end(), marks.begin(), [](const Trial& t) { return t.pareto; });
    EXPECT_EQ(marks, (std::vector{true, true, true, false, false}));
    EXPECT_EQ(tuning.reason,
              "An octree with 32 triangles per leaf and max depth 7 comes within 2% of the least work, in 50% of the "
              "memory; brute force is 200 times the work.");

    tuning.trials[1].work.total = tuning.brute_force_work = 100;
    recommend(tuning);
    EXPECT_EQ(tuning.reason,
              "An octree with 8 triangles per leaf and max depth 7 does the least work, but brute force does as well.");

    tuning.workload = Workload::culling;
    tuning.brute_force_work = 50;
    recommend(tuning);
    EXPECT_TRUE(tuning.reason.ends_with(", but drawing every triangle does better.")) << tuning.reason;
}

TEST(Verdict, ComparesTheWinnerWithTheBestOfAnotherKind) {
    Tuning tuning{.trials = {trial_of(octree_type(), 8, 300, 100), trial_of(octree_type(), 64, 50, 400),
                             trial_of(bsp_type(), 4, 100, 62)},
                  .brute_force_work = 9000};
    const auto verdict_with = [&](std::size_t bytes, double work) {
        tuning.trials[2] = trial_of(bsp_type(), 4, bytes, work);
        recommend(tuning);
        return tuning.reason;
    };
    const std::string bsp = "A BSP with 4 triangles per leaf does ";
    EXPECT_EQ(verdict_with(100, 62), bsp + "38% less work than the best octree, in 33% of the memory.");
    EXPECT_EQ(verdict_with(360, 62), bsp + "38% less work than the best octree, in 20% more memory.");
    EXPECT_EQ(verdict_with(900, 62), bsp + "38% less work than the best octree, in 3.0 times the memory.");
    EXPECT_EQ(verdict_with(299, 101), bsp + "about as much work as the best octree, in about the same memory.");
    EXPECT_TRUE(verdict_with(600, 200).ends_with("50% less work than the best BSP, in 50% of the memory."));
}

TEST(Tuner, CountsWhatCullingDrawsAndRecommendsATreeThatDrawsLittle) {
    const Mesh mesh = landscape(100);
    TuneRequest request{.workload = Workload::culling};
    for (const double x : {-0.6, 0.3}) {
        const Camera camera{.eye = {x, 0.6, 0.4}, .target = {x, 0, 0.3}, .near_distance = 0.01, .far_distance = 5};
        request.views.push_back(camera.frustum());
    }
    const Tuning tuning = tune(model_of(mesh), request);
    EXPECT_EQ(tuning.brute_force_work, 20'000 + 200);
    double most_drawn = 0;
    for (const Trial& trial : tuning.trials) {
        const Octree tree = build_octree(mesh, {trial.limits.max_triangles, trial.limits.max_depth});
        Work work;
        for (const Frustum& view : request.views) {
            const Culled culled = cull(tree, view);
            work.nodes += culled.nodes_tested / 2.0;
            for (const Range range : culled.ranges) work.triangles += range.count / 2.0;
        }
        EXPECT_EQ(trial.work.triangles, work.triangles);
        EXPECT_EQ(trial.work.nodes, work.nodes);
        EXPECT_EQ(trial.work.draw_calls, 1);
        EXPECT_EQ(trial.work.total, work.triangles + 30 * work.nodes + 200);
        most_drawn = std::max(most_drawn, work.triangles);
    }
    EXPECT_LT(tuning.trials[tuning.best].work.triangles, most_drawn / 2);
}

TEST(Tuner, UsesTheGivenQueriesAndKeepsToTheBudget) {
    const TuneRequest request{.base = {.budget_mb = 1}, .rays = {Ray{{0, 0, 3}}, Ray{{0.1F, 0, 3}}}, .radius = 0.1F};
    const Tuning tuning = tune(model_of(shards(3000, 1)), request);
    EXPECT_EQ(tuning.queries, 2U);
    EXPECT_TRUE(std::ranges::any_of(tuning.trials, &Trial::limited));
    for (const Trial& trial : tuning.trials) EXPECT_LE(trial.bytes, request.base.budget_bytes());
}

TEST(Tuner, StopsWhenCancelled) {
    Progress progress;
    const std::jthread watcher([&] {
        while (progress.fraction() == 0) std::this_thread::yield();
        progress.cancel();
    });
    EXPECT_THROW(tune(model_of(shards(2000, 1)), {}, &progress), Cancelled);
    EXPECT_LT(progress.fraction(), 1);
}

TEST(Tuner, RefusesAMeshWithNoTriangles) { EXPECT_THROW(tune(share(Model{}), {}), Error); }

}  // namespace
}  // namespace cleave::testing
