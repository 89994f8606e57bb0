#include "tune/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <iterator>
#include <tuple>

#include "report/number_text.hpp"

namespace cleave {
namespace {

double work_of(const Trial& trial) { return trial.work.total; }

bool is_beaten(const Trial& trial, const std::vector<Trial>& others) {
    return std::ranges::any_of(
        others, [&](const Trial& other) { return other.bytes < trial.bytes && work_of(other) < work_of(trial); });
}

std::size_t index_of_best(const std::vector<Trial>& trials) {
    const double enough = work_of(std::ranges::min(trials, {}, work_of)) * (1 + kNegligibleWork);
    const auto rank = [&](const Trial& trial) {
        return std::tuple(work_of(trial) > enough, trial.bytes, work_of(trial));
    };
    return std::ranges::min_element(trials, {}, rank) - trials.begin();
}

bool is_about(double a, double b) { return std::max(a, b) <= std::min(a, b) * (1 + kNegligibleWork); }

std::string times_text(double ratio) { return average_text(ratio) + " times"; }

// A part of a whole is never rounded to 0% or to 100%.
std::string whole_percent(double share) { return fmt::format("{:.0f}%", std::clamp(100 * share, 1.0, 99.0)); }

std::string memory_against(const Trial& trial, const Trial& other) {
    const double ratio = static_cast<double>(trial.bytes) / static_cast<double>(other.bytes);
    if (is_about(ratio, 1)) return "in about the same memory";
    if (ratio < 1) return "in " + whole_percent(ratio) + " of the memory";
    return ratio < 1.95 ? "in " + whole_percent(ratio - 1) + " more memory" : "in " + times_text(ratio) + " the memory";
}

std::string against_rival(const Trial& best, const Trial& rival) {
    const std::string work = is_about(work_of(best), work_of(rival))
                                 ? "about as much work as"
                                 : whole_percent(1 - work_of(best) / work_of(rival)) + " less work than";
    return fmt::format("does {} the best {}, {}", work, rival.type->noun, memory_against(best, rival));
}

std::string against_own_kind(const Trial& best, const Trial& cheapest) {
    if (work_of(best) == work_of(cheapest)) return "does the least work";
    return fmt::format("comes within {:.0f}% of the least work, {}", 100 * kNegligibleWork,
                       memory_against(best, cheapest));
}

}  // namespace

std::string trial_name(const Trial& trial) {
    const std::string_view noun = trial.type->noun;
    if (trial.limits.max_triangles == 0) return fmt::format("A fully split {}", noun);
    const std::string depth =
        trial.type->tune_axes.sweeps_depth() ? fmt::format(" and max depth {}", trial.limits.max_depth) : "";
    return fmt::format("{} {} with {} per leaf{}", noun.find_first_of("aeiou") == 0 ? "An" : "A", noun,
                       count_text(trial.limits.max_triangles, "triangle"), depth);
}

std::vector<Trial> pareto_front(std::vector<Trial> trials) {
    std::erase_if(trials, [all = trials](const Trial& trial) { return is_beaten(trial, all); });
    std::ranges::stable_sort(trials, {}, [](const Trial& trial) { return std::pair(trial.bytes, -work_of(trial)); });
    return trials;
}

std::vector<Trial> trials_of(const Tuning& tuning, const TreeType& type) {
    std::vector<Trial> own;
    std::ranges::copy_if(tuning.trials, std::back_inserter(own), [&](const Trial& t) { return t.type == &type; });
    return own;
}

std::vector<Trial> best_of_each_kind(const Tuning& tuning) {
    std::vector<Trial> winners;
    for (const TreeType* type : tree_types()) {
        const std::vector<Trial> own = trials_of(tuning, *type);
        // The race's winner always stands for its kind, so that a list of these agrees with the verdict.
        const Trial& best = tuning.trials[tuning.best];
        if (!own.empty()) winners.push_back(type == best.type ? best : own[index_of_best(own)]);
    }
    std::ranges::stable_sort(winners, {}, work_of);
    return winners;
}

void recommend(Tuning& tuning) {
    assert(!tuning.trials.empty());
    for (Trial& trial : tuning.trials) trial.pareto = !is_beaten(trial, tuning.trials);
    tuning.best = index_of_best(tuning.trials);
    const Trial& best = tuning.trials[tuning.best];

    std::vector<Trial> rivals = best_of_each_kind(tuning);
    std::erase_if(rivals, [&](const Trial& rival) { return rival.type == best.type; });
    tuning.reason = trial_name(best) + ' ' +
                    (rivals.empty() ? against_own_kind(best, std::ranges::min(tuning.trials, {}, work_of))
                                    : against_rival(best, rivals.front()));

    const std::string no_tree = tuning.workload == Workload::culling ? "drawing every triangle" : "brute force";
    if (is_about(tuning.brute_force_work, work_of(best))) {
        tuning.reason += ", but " + no_tree + " does as well";
    } else if (tuning.brute_force_work < work_of(best)) {
        tuning.reason += ", but " + no_tree + " does better";
    } else if (rivals.empty() && work_of(best) > 0) {
        tuning.reason +=
            fmt::format("; {} is {} the work", no_tree, times_text(tuning.brute_force_work / work_of(best)));
    }
    tuning.reason += '.';
}

}  // namespace cleave
