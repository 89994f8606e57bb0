#include "scene/tuner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <map>
#include <tuple>

#include "cleave/support/error.hpp"
#include "cleave/support/stopwatch.hpp"
#include "scene/tuner_workload.hpp"

namespace cleave {
namespace {

// Times that differ by less than this share are not worth memory, and hardly tell from noise.
constexpr double kAsGoodAsFastest = 0.1;
// A tree is not deepened once it has grown by this factor without getting faster. Counting levels would not do: those
// that only close in on a small part of the root gain nothing yet.
constexpr double kVainGrowth = 1.5;

// Culling pays for each triangle far less than a ray does, and so wants larger leaves.
std::vector<std::uint32_t> leaf_sizes_for(Workload workload) {
    if (workload == Workload::culling) return {50, 128, 256, 512, 1024, 2048, 4096};
    return {8, 16, 24, 32, 50, 96, 192};
}

// One level short of where an evenly meshed surface, whose triangles each level parts in four, fits its leaves.
std::uint32_t shallowest_depth(std::size_t triangles, std::uint32_t max_triangles) {
    const double levels = std::log2(static_cast<double>(triangles) / max_triangles) / 2;
    return static_cast<std::uint32_t>(std::max(levels - 1, 1.0));
}

struct TrialTree {
    Octree tree;
    OctreeQueries queries;
    double build_ms;
};

// A build would overwrite the sweep's progress with its own, so it reports to another, and this thread passes a
// cancellation on.
TrialTree build_for_trial(const Mesh& mesh, const OctreeSettings& settings, const Progress* sweep) {
    constexpr std::chrono::milliseconds kPatience{10};
    Progress step;
    std::future<TrialTree> built = std::async(std::launch::async, [&] {
        const Stopwatch watch;
        Octree tree = build_octree(mesh, settings, &step);
        OctreeQueries queries(mesh, tree, &step);
        return TrialTree{std::move(tree), std::move(queries), watch.milliseconds()};
    });
    while (built.wait_for(kPatience) != std::future_status::ready) {
        if (sweep != nullptr && sweep->cancelled()) step.cancel();
    }
    return built.get();
}

class Sweep {
public:
    Sweep(const Mesh& mesh, const TuneRequest& request, Progress* progress)
        : mesh_(mesh), base_(request.base), workload_(mesh, request), progress_(progress) {}

    Tuning run(const std::vector<std::uint32_t>& leaf_sizes) {
        tuning_.queries = workload_.size();
        tuning_.brute_force_ms = workload_.brute_force_ms([&] { report(); });
        const float share = 1 / static_cast<float>(leaf_sizes.size());
        for (std::size_t i = 0; i < leaf_sizes.size(); ++i) deepen(leaf_sizes[i], static_cast<float>(i + 1) * share);

        // The user's own setting, to hold the others against.
        const auto is_base = [&](const Trial& trial) {
            return trial.max_triangles == base_.max_triangles && trial.max_depth == base_.max_depth;
        };
        if (std::ranges::none_of(tuning_.trials, is_base)) try_setting(base_.max_triangles, base_.max_depth);
        std::ranges::sort(tuning_.trials, {},
                          [](const Trial& trial) { return std::pair(trial.max_triangles, trial.max_depth); });
        fraction_ = 1;
        report();
        return std::move(tuning_);
    }

private:
    void deepen(std::uint32_t max_triangles, float fraction_after) {
        Trial best{.query_ms = std::numeric_limits<double>::infinity()};
        for (std::uint32_t depth = shallowest_depth(mesh_.triangles.size(), max_triangles); depth <= kDeepestOctree;
             ++depth) {
            const bool could_deepen = try_setting(max_triangles, depth);
            // How many levels are left is not known, so each takes a share of what remains.
            fraction_ += (fraction_after - fraction_) / 4;
            const Trial& trial = tuning_.trials.back();
            if (trial.query_ms < best.query_ms * (1 - kAsGoodAsFastest / 2)) best = trial;
            const bool in_vain = static_cast<double>(trial.bytes) > static_cast<double>(best.bytes) * kVainGrowth;
            if (!could_deepen || trial.limited || in_vain) break;
        }
        fraction_ = fraction_after;
    }

    // Returns whether the depth limit stopped any node.
    bool try_setting(std::uint32_t max_triangles, std::uint32_t max_depth) {
        OctreeSettings settings = base_;
        settings.max_triangles = max_triangles;
        settings.max_depth = max_depth;
        const auto [tree, queries, build_ms] = build_for_trial(mesh_, settings, progress_);
        const OctreeStats stats = statistics(tree);
        // Settings that give the same tree get the same time, so that noise does not choose among them.
        const auto [timed, is_new] = times_.try_emplace({stats.nodes, stats.references, stats.bytes});
        if (is_new) timed->second = workload_.tree_ms(tree, queries, [&] { report(); });
        tuning_.trials.push_back({max_triangles, max_depth, stats.bytes, build_ms, timed->second, stats.limited});
        return std::ranges::find(tree.nodes, Stop::depth, &OctreeNode::stop) != tree.nodes.end();
    }

    void report() const {
        if (progress_ != nullptr) progress_->report(fraction_);
    }

    const Mesh& mesh_;
    OctreeSettings base_;
    TunerWorkload workload_;
    Progress* progress_;
    float fraction_ = 0;
    std::map<std::array<std::size_t, 3>, double> times_;  // by a tree's nodes, references and bytes
    Tuning tuning_;
};

std::string recommendation_reason(const Trial& best, const Trial& fastest, double brute_force_ms) {
    std::string reason = "It is the fastest tree, and no smaller one comes close";
    if (best.bytes < fastest.bytes) {
        reason =
            fmt::format("It is within {:.0f}% of the fastest tree's time with {:.0f}% less memory",
                        std::ceil(100 * (best.query_ms / fastest.query_ms - 1)),
                        std::ceil(100 * (1 - static_cast<double>(best.bytes) / static_cast<double>(fastest.bytes))));
    }
    const double gain = brute_force_ms / best.query_ms;
    if (gain < 1 + kAsGoodAsFastest) return reason + ", but brute force is as fast.";
    return fmt::format("{}; it is {:.{}f} times as fast as brute force.", reason, gain, gain < 10 ? 1 : 0);
}

}  // namespace

void recommend(Tuning& tuning) {
    std::vector<Trial>& trials = tuning.trials;
    for (Trial& trial : trials) {
        trial.pareto = std::ranges::none_of(
            trials, [&](const Trial& other) { return other.bytes < trial.bytes && other.query_ms < trial.query_ms; });
    }
    const Trial& fastest = *std::ranges::min_element(trials, {}, &Trial::query_ms);
    const auto best = std::ranges::min_element(trials, {}, [&](const Trial& trial) {
        return std::tuple(trial.query_ms > fastest.query_ms * (1 + kAsGoodAsFastest), trial.bytes, trial.query_ms);
    });
    tuning.best = best - trials.begin();
    tuning.reason = recommendation_reason(*best, fastest, tuning.brute_force_ms);
}

Tuning tune(const Mesh& mesh, const TuneRequest& request, Progress* progress) {
    if (mesh.triangles.empty()) throw Error("there are no triangles to tune for");
    Tuning tuning = Sweep(mesh, request, progress).run(leaf_sizes_for(request.workload));
    recommend(tuning);
    return tuning;
}

}  // namespace cleave
