// The list of keys, the things to try and the tour.
#pragma once

#include <string_view>

#include "settings/settings.hpp"

namespace cleave {

class App;

// Shows the list of keys and the things to try, if they are open.
void help_overlay(App& app);
void tour_window(App& app);
// Returns the section of the things to try that is about the workspace.
std::size_t tour_section_of(Workspace workspace);
// Shows the first view of the bundled lesson.
void start_tour(App& app);

inline constexpr std::string_view kTourHelp = "Shows the five workspaces in a few minutes, as views with captions.";
inline constexpr std::string_view kNameAndVersion = "cleave " CLEAVE_VERSION;

}  // namespace cleave
