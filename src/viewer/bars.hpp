// The menu bar and the status bar.
#pragma once

#include "ui/widgets.hpp"

namespace cleave {

class App;

float menu_bar_height();
void menu_bar(App& app);
void status_bar(App& app, ui::Rect rect);

// A progress bar shows once work has taken this long.
inline constexpr double kProgressDelaySeconds = 0.2;

}  // namespace cleave
