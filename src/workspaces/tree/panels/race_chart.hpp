#pragma once

#include "settings/settings.hpp"
#include "tune/tuner.hpp"

namespace cleave {

// Plots every trial's memory against its work, with a colour and a shape for each kind of tree. Returns the trial that
// was clicked, or null.
const Trial* race_chart(const Tuning& tuning, const Settings& settings);

// Whether the settings choose this trial's tree and limits.
bool is_in_use(const Trial& trial, const Settings& settings);

// Describes a trial in a few lines, for a tooltip.
std::string trial_text(const Trial& trial, const Tuning& tuning);

}  // namespace cleave
