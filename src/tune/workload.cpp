#include "tune/workload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <numeric>

#include "cleave/platform/thread_clock.hpp"
#include "cleave/support/parallel.hpp"
#include "trees/brute_force.hpp"
#include "trees/draw_calls.hpp"
#include "tune/query_maker.hpp"

namespace cleave {
namespace {

constexpr std::size_t kGeneratedRays = 10'000;
constexpr std::size_t kGeneratedSpheres = 2'000;
constexpr std::size_t kGeneratedViews = 100;
// More queries than this would slow the race down without changing its averages.
constexpr std::size_t kLargestSample = 20'000;
// A tree that has done this much work in all is judged by the queries so far, so that a hopeless one does not hold up
// the race. It is about a third of a second.
constexpr double kEnoughWork = 3e8;

// Timing the culling alone would always favour having no tree, so drawing counts too. A node test takes about 30 ns, in
// which a modest GPU is assumed to draw 30 triangles.
constexpr WorkWeights kCullingWeights{.node = 30, .triangle = 1};
// A draw call with a new material is assumed to take as long as this many triangles. That is at the cheap end, so that
// it does not drown the other two counts; an engine with dearer calls can weigh them itself.
constexpr double kDrawCallWeight = 200;
constexpr QueryWeights kBruteForceWeights{.ray = {0, 22}, .swept_sphere = {0, 100}, .sphere = {0, 70}};

// A timing round ends after this long, even if queries remain. The fastest round is used, because other activity on the
// computer can only slow a round down.
constexpr double kRoundMs = 6;
constexpr int kTimingRounds = 4;

// The sample is random, because a fixed stride could fall in step with a pattern in the file, such as a grid's rows.
template <class Query>
std::vector<Query> even_sample(const std::vector<Query>& all) {
    Random random(1);
    std::vector<Query> sample;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (random.next() % (all.size() - i) < kLargestSample - sample.size()) sample.push_back(all[i]);
    }
    return sample;
}

// Steps of this length, modulo `count`, reach every index once, and those reached so far are always spread evenly.
std::size_t scattering_stride(std::size_t count) {
    constexpr double kGoldenSection = 0.618;
    auto stride = static_cast<std::size_t>(static_cast<double>(count) * kGoldenSection);
    while (std::gcd(stride, count) != 1) ++stride;
    return stride;
}

// Estimates the time for one of `count` queries. It answers them in runs of `run` neighbours, which share the cache as
// they would in real use. It strides through the runs, so that a round that ends early has still sampled the whole
// list.
double time_queries(std::size_t count, std::size_t run, const Progress& progress, const auto& answer) {
    const std::size_t runs = (count + run - 1) / run;
    const std::size_t stride = scattering_stride(runs);

    double fastest = std::numeric_limits<double>::infinity();
    const double deadline = thread_milliseconds() + 2 * kTimingRounds * kRoundMs;
    for (int round = 0; round < kTimingRounds && thread_milliseconds() < deadline; ++round) {
        const double start = thread_milliseconds();
        std::size_t done = 0;
        for (std::size_t turn = 0; turn < runs && (done == 0 || thread_milliseconds() - start < kRoundMs); ++turn) {
            progress.throw_if_cancelled();
            const std::size_t first = turn * stride % runs * run;
            for (std::size_t index = first; index < std::min(first + run, count); ++index, ++done) answer(index);
        }
        const double taken = thread_milliseconds() - start;
        fastest = std::min(fastest, taken / static_cast<double>(done));
    }
    return fastest;
}

}  // namespace

std::string work_definition(Workload workload) {
    if (workload != Workload::culling) {
        return "Work is the nodes and triangles that an average query tests, each weighted by what it costs in that "
               "tree.";
    }
    return fmt::format(
        "Work is the triangles submitted in an average view, with repeats, plus {} for each draw call and {} for each "
        "node tested.",
        kDrawCallWeight, kCullingWeights.node);
}

TunerWorkload::TunerWorkload(const Shared<Model>& model, const TuneRequest& request, Progress& progress)
    : mesh_(model->mesh), workload_(request.workload), radius_(request.radius), starts_inside_(request.views_inside) {
    const auto given_or_made = [&](const auto& given, std::size_t count, auto make) {
        size_ = given.empty() ? count : given.size();
        auto queries = even_sample(given);
        if (!given.empty()) return queries;
        QueryMaker maker(model, request.up, progress);
        starts_inside_ = maker.starts_inside();
        while (queries.size() < count) queries.push_back(std::invoke(make, maker));
        return queries;
    };
    switch (workload_) {
        case Workload::rays: rays_ = given_or_made(request.rays, kGeneratedRays, &QueryMaker::ray); break;
        case Workload::spheres:
            spheres_ = given_or_made(request.spheres, kGeneratedSpheres, &QueryMaker::sphere);
            break;
        case Workload::culling: frustums_ = given_or_made(request.views, kGeneratedViews, &QueryMaker::view); break;
    }
}

Visits TunerWorkload::answer(const Queries& queries, std::size_t index, std::vector<TriangleId>& touched) const {
    if (workload_ == Workload::spheres) return queries.touching(spheres_[index], touched, nullptr);
    return queries.first_touch(rays_[index], radius_, nullptr).visits;
}

WorkWeights TunerWorkload::weights_in(const QueryWeights& weights) const {
    if (workload_ == Workload::spheres) return weights.sphere;
    return radius_ > 0 ? weights.swept_sphere : weights.ray;
}

Work TunerWorkload::culling_work(const Tree& tree, const Progress& progress) const {
    constexpr std::size_t kChunk = 10;
    const DrawCalls calls(tree);
    std::atomic<std::uint64_t> nodes = 0;
    std::atomic<std::uint64_t> triangles = 0;
    std::atomic<std::uint64_t> draw_calls = 0;
    parallel_chunks(frustums_.size(), kChunk, [&](std::size_t begin, std::size_t end) {
        progress.throw_if_cancelled();
        for (std::size_t index = begin; index < end; ++index) {
            const Culled culled = tree.cull(frustums_[index], {});
            nodes += culled.nodes_tested;
            triangles += triangles_in(culled.ranges);
            draw_calls += calls.of(culled.ranges);
        }
    });
    const auto mean = [&](std::uint64_t sum) {
        return static_cast<double>(sum) / static_cast<double>(frustums_.size());
    };
    Work work{.nodes = mean(nodes), .triangles = mean(triangles), .draw_calls = mean(draw_calls)};
    work.total = work.nodes * kCullingWeights.node + work.triangles * kCullingWeights.triangle +
                 work.draw_calls * kDrawCallWeight;
    return work;
}

Work TunerWorkload::tree_work(const PreparedTree& prepared, const Progress& progress) const {
    if (workload_ == Workload::culling) return culling_work(*prepared.tree, progress);
    constexpr std::size_t kBatch = 500;
    constexpr std::size_t kChunk = 20;
    const WorkWeights weights = weights_in(prepared.tree->type().tune_axes.weights);
    const std::size_t stride = scattering_stride(sample_size());
    // The sums are of integers, so they do not depend on the order in which the threads add to them.
    std::atomic<std::uint64_t> nodes = 0;
    std::atomic<std::uint64_t> triangles = 0;
    const auto total = [&] {
        return static_cast<double>(nodes) * weights.node + static_cast<double>(triangles) * weights.triangle;
    };
    std::size_t done = 0;
    while (done < sample_size() && total() < kEnoughWork) {
        const std::size_t batch = std::min(kBatch, sample_size() - done);
        parallel_chunks(batch, kChunk, [&](std::size_t begin, std::size_t end) {
            std::vector<TriangleId> touched;
            for (std::size_t turn = done + begin; turn < done + end; ++turn) {
                progress.throw_if_cancelled();
                const Visits visits = answer(*prepared.queries, turn * stride % sample_size(), touched);
                nodes += visits.nodes;
                triangles += visits.triangles;
            }
        });
        done += batch;
    }
    const auto count = static_cast<double>(done);
    return {static_cast<double>(nodes) / count, static_cast<double>(triangles) / count, total() / count};
}

double TunerWorkload::brute_force_work() const {
    const auto triangles = static_cast<double>(mesh_.triangles.size());
    if (workload_ != Workload::culling) return triangles * weights_in(kBruteForceWeights).triangle;
    return triangles * kCullingWeights.triangle + static_cast<double>(draw_calls_of(mesh_)) * kDrawCallWeight;
}

double TunerWorkload::tree_ms(const PreparedTree& prepared, const Progress& progress) const {
    // A run is long enough that the cost of reading the clock is negligible.
    constexpr std::size_t kRun = 128;
    std::vector<TriangleId> touched;
    return static_cast<double>(size_) * time_queries(sample_size(), kRun, progress, [&](std::size_t index) {
               if (workload_ == Workload::culling) {
                   prepared.tree->cull(frustums_[index], {});
               } else {
                   answer(*prepared.queries, index, touched);
               }
           });
}

double TunerWorkload::brute_force_ms(const Progress& progress) const {
    if (workload_ == Workload::culling) return 0;
    const BruteForceQueries all(mesh_);
    std::vector<TriangleId> touched;
    return static_cast<double>(size_) *
           time_queries(sample_size(), 1, progress, [&](std::size_t index) { answer(all, index, touched); });
}

}  // namespace cleave
