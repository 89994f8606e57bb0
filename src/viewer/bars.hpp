// The menu bar, the status bar, the list of keys, the things to try and the tour.
#pragma once

#include "settings/settings.hpp"
#include "ui/widgets.hpp"

namespace cleave {

class App;

float menu_bar_height();
void menu_bar(App& app);
void status_bar(App& app, ui::Rect rect);
// Shows the list of keys and the things to try, if they are open.
void help_overlay(App& app);
void tour_window(App& app);
// Returns the section of the things to try that is about the workspace.
std::size_t tour_section_of(Workspace workspace);
// Shows the first view of the bundled lesson.
void start_tour(App& app);

inline constexpr std::string_view kTourHelp = "Shows the five workspaces in a few minutes, as views with captions.";
inline constexpr std::string_view kNameAndVersion = "cleave " CLEAVE_VERSION;

// A progress bar shows once work has taken this long.
inline constexpr double kProgressDelaySeconds = 0.2;

}  // namespace cleave
