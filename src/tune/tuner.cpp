#include "tune/tuner.hpp"

#include <algorithm>

#include "cleave/support/error.hpp"
#include "tune/verdict.hpp"
#include "tune/workload.hpp"

namespace cleave {
namespace {

// The sweep stops deepening a tree once it has grown by this factor without getting cheaper. Counting levels would not
// work, because the first levels may only close in on a small part of the root and gain nothing.
constexpr double kMaxGrowthWithoutGain = 1.5;

bool is_stopped_by_depth(const Tree& tree) {
    const NodeTable& nodes = tree.nodes();
    for (NodeId node = 0; node < nodes.size(); ++node) {
        if (nodes[node].stop == Stop::depth) return true;
    }
    return false;
}

Progress part_of(Progress& whole, std::size_t index, std::size_t count) {
    const float share = 1 / static_cast<float>(count);
    return {&whole, static_cast<float>(index) * share, static_cast<float>(index + 1) * share};
}

// Tries the settings of one kind of tree.
class Sweep {
public:
    Sweep(const Shared<Model>& model, const TreeType& type, const TreeSettings& base, const TunerWorkload& workload)
        : model_(model), type_(type), base_(base), workload_(workload) {}

    void run(Tuning& tuning, Progress& progress) {
        const TuneAxes& axes = type_.tune_axes;
        const SizeLimits own = axes.get(base_);
        const std::vector<std::uint32_t>& leaf_sizes =
            tuning.workload == Workload::culling ? axes.culling_leaf_sizes : axes.query_leaf_sizes;
        for (std::size_t i = 0; i < leaf_sizes.size(); ++i) {
            Progress step = part_of(progress, i, leaf_sizes.size());
            if (axes.sweeps_depth()) {
                deepen(leaf_sizes[i], step);
            } else {
                try_limits({leaf_sizes[i], own.max_depth}, step);
            }
            step.report(1);
        }

        // Also try the user's own limits, as a baseline.
        if (std::ranges::count(trials_, own, &Trial::limits) == 0) try_limits(own, progress);
        std::ranges::sort(trials_, {}, &Trial::limits);
        tuning.trials.insert(tuning.trials.end(), trials_.begin(), trials_.end());
        if (tuning.workload != Workload::culling && !caveat_.empty()) tuning.warnings.push_back(caveat_);
    }

private:
    void deepen(std::uint32_t max_triangles, Progress& step) {
        Trial best{.work = {.total = std::numeric_limits<double>::infinity()}};
        const std::uint32_t deepest = type_.deepest.value_or(std::numeric_limits<std::uint32_t>::max());
        for (std::uint32_t depth = type_.tune_axes.first_depth(model_->mesh.triangles.size(), max_triangles);
             depth <= deepest; ++depth) {
            const Shared<Tree> tree = try_limits({max_triangles, depth}, step);
            // How many levels are left is not known, so each takes a quarter of what remains.
            step.report(step.fraction() + (1 - step.fraction()) / 4);
            const Trial& trial = trials_.back();
            if (trial.work.total < best.work.total * (1 - kNegligibleWork / 2)) best = trial;
            const bool stalled =
                static_cast<double>(trial.bytes) > static_cast<double>(best.bytes) * kMaxGrowthWithoutGain;
            if (trial.limited || stalled || !is_stopped_by_depth(*tree)) break;
        }
    }

    Shared<Tree> try_limits(SizeLimits limits, Progress& progress) {
        Trial trial{&type_, limits};
        Progress quiet(&progress, 0, 0);
        const PreparedTree prepared = prepare_queries(build_tree(type_, model_, trial.applied_to(base_), quiet), quiet);
        const TreeSummary& summary = prepared.tree->summary();
        trial.depth = summary.depth;
        trial.bytes = summary.bytes;
        trial.work = workload_.tree_work(prepared, quiet);
        trial.build_ms = summary.build_ms + prepared.prepare_ms;
        trial.query_ms = workload_.tree_ms(prepared, quiet);
        trial.limited = summary.limited;
        trials_.push_back(trial);
        if (caveat_.empty()) caveat_ = prepared.tree->query_caveat();
        return prepared.tree;
    }

    const Shared<Model>& model_;
    const TreeType& type_;
    const TreeSettings& base_;
    const TunerWorkload& workload_;
    std::vector<Trial> trials_;
    std::string caveat_;
};

}  // namespace

Tuning tune(const Shared<Model>& model, const TuneRequest& request, Progress* progress) {
    if (model->mesh.triangles.empty()) throw Error("there are no triangles to tune for");
    Progress whole(progress, 0, 1);
    Progress quiet(&whole, 0, 0);
    const TunerWorkload workload(model, request, quiet);
    Tuning tuning{.workload = request.workload,
                  .queries = workload.size(),
                  .inside = workload.starts_inside(),
                  .brute_force_ms = workload.brute_force_ms(quiet),
                  .brute_force_work = workload.brute_force_work()};
    for (std::size_t i = 0; i < request.types.size(); ++i) {
        Progress step = part_of(whole, i, request.types.size());
        Sweep(model, *request.types[i], request.base, workload).run(tuning, step);
    }
    recommend(tuning);
    whole.report(1);
    return tuning;
}

}  // namespace cleave
