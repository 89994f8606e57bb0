// Chooses among a race's trials, and puts the choice into words. Nothing here reads a time, so the verdict is the same
// in every run.
#pragma once

#include "tune/tuner.hpp"

namespace cleave {

// A gain in work below this fraction is not worth more memory.
inline constexpr double kNegligibleWork = 0.02;

// Sets `best`, `reason` and each trial's `pareto` flag. There must be at least one trial. The best trial is the
// smallest tree whose work is within kNegligibleWork of the least.
void recommend(Tuning& tuning);

std::vector<Trial> trials_of(const Tuning& tuning, const TreeType& type);

// Returns, for each kind of tree in the race, the trial that would win if that kind raced alone. The one with the least
// work comes first.
std::vector<Trial> best_of_each_kind(const Tuning& tuning);

// Returns the trials that no other one beats in both memory and work, smallest first.
std::vector<Trial> pareto_front(std::vector<Trial> trials);

// Returns a phrase such as "An octree with 16 triangles per leaf and max depth 7".
std::string trial_name(const Trial& trial);

}  // namespace cleave
