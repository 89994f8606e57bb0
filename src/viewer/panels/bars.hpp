// The strips along the top and bottom of the window, and the help.
#pragma once

#include "viewer/ui/widgets.hpp"

namespace cleave {

struct App;

// Returns its height.
float menu_bar(App& app);
void status_bar(App& app, ui::Rect rect);
void help_overlay(App& app);

// A progress bar shows once work has taken this long.
inline constexpr double kProgressDelaySeconds = 0.2;

}  // namespace cleave
