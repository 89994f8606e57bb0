// Checks the race's verdict, which rests on counted work, against the clock.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "cleave/platform/thread_clock.hpp"
#include "harness.hpp"
#include "tune/query_maker.hpp"
#include "tune/verdict.hpp"

namespace cleave::bench {
namespace {

// The verdict may take 15% longer than the fastest trial.
constexpr double kVerdictMust = 0.87;
// The race's own times are rough, so this many of its fastest trials are timed again with care.
constexpr std::size_t kContenders = 10;

struct RaceKind {
    const char* name;
    Workload workload;
    float radius_share;  // of the model's diagonal
};

TuneRequest race_request(const Shared<cleave::Model>& model, const RaceKind& kind) {
    Progress progress;
    QueryMaker maker(model, model->mesh.up, progress);
    TuneRequest request{.types = {tree_types().begin(), tree_types().end()},
                        .workload = kind.workload,
                        .radius = static_cast<float>(model->bounds.diagonal()) * kind.radius_share};
    while (kind.workload == Workload::rays && request.rays.size() < 10'000) request.rays.push_back(maker.ray());
    while (kind.workload == Workload::spheres && request.spheres.size() < 2'000)
        request.spheres.push_back(maker.sphere());
    return request;
}

// Returns each trial's processor time for all the queries. The trials take turns, so that a slow spell hurts them
// alike.
std::vector<double> time_trials(const Shared<cleave::Model>& model, const TuneRequest& request,
                                const std::vector<Trial>& trials, int passes) {
    Progress progress;
    std::vector<PreparedTree> trees;
    trees.reserve(trials.size());
    for (const Trial& trial : trials)
        trees.push_back(
            prepare_queries(build_tree(*trial.type, model, trial.applied_to(request.base), progress), progress));
    std::vector<TriangleId> touched;
    std::vector<double> fastest(trials.size(), std::numeric_limits<double>::infinity());
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t i = 0; i < trees.size(); ++i) {
            const Queries& queries = *trees[i].queries;
            const double start = thread_milliseconds();
            for (const Ray& ray : request.rays) queries.first_touch(ray, request.radius, nullptr);
            for (const Sphere& sphere : request.spheres) queries.touching(sphere, touched, nullptr);
            fastest[i] = std::min(fastest[i], thread_milliseconds() - start);
        }
    }
    return fastest;
}

// If the weights are right, a unit of work takes equally long in every kind of tree.
std::string nanoseconds_per_work(const Tuning& tuning) {
    std::string text = "ns per unit of work:";
    for (const Trial& trial : best_of_each_kind(tuning)) {
        text += fmt::format(" {} {:.2f}", trial.type->name,
                            trial.query_ms * 1e6 / static_cast<double>(tuning.queries) / trial.work.total);
    }
    return text;
}

std::string short_name(const Trial& trial) {
    return fmt::format("{} of {} per leaf", trial.type->noun, trial.limits.max_triangles);
}

Row verdict_row(const Model& subject, const RaceKind& kind) {
    const Shared<cleave::Model> model = share(make_model(subject.name, subject.name, {.mesh = subject.mesh}));
    const TuneRequest request = race_request(model, kind);
    const Tuning tuning = tune(model, request);
    const Trial& best = tuning.trials[tuning.best];

    std::vector<Trial> contenders = tuning.trials;
    std::ranges::sort(contenders, {}, &Trial::query_ms);
    contenders.resize(std::min(contenders.size(), kContenders));
    contenders.push_back(best);
    const std::vector<double> times = time_trials(model, request, contenders, 20);
    const auto fastest = static_cast<std::size_t>(std::ranges::min_element(times) - times.begin());
    return {.work = fmt::format("verdict on {}: {}", kind.name, short_name(best)),
            .model = subject.name,
            .peer = "fastest: " + short_name(contenders[fastest]),
            .times = {times.back(), times[fastest]},
            .must = kVerdictMust,
            .note = nanoseconds_per_work(tuning)};
}

const Group race_group("race", [] {
    std::vector<Row> rows;
    for (const RaceKind& kind : {RaceKind{"rays", Workload::rays, 0}, RaceKind{"swept spheres", Workload::rays, 0.003F},
                                 RaceKind{"spheres", Workload::spheres, 0}}) {
        for (const Model* model : {&building(), &city(), &bunny()}) rows.push_back(verdict_row(*model, kind));
    }
    return rows;
});

}  // namespace
}  // namespace cleave::bench
