// The one table behind the keys, the menus and the help.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "viewer/window_input.hpp"

namespace cleave {

struct App;

enum class Menu : std::uint8_t { file, exports, view, tree, workspaces, help };

struct Command {
    Menu menu;
    std::string_view label;
    Chord chord;  // with no key if it has none
    std::string_view help;
    void (*run)(App&);
    bool (*is_on)(const App&) = nullptr;  // for one that toggles
};

std::span<const Command> viewer_commands();
void run_chord(App& app, Chord chord);
std::string chord_text(Chord chord);

// Those that panels have buttons for, too.
void frame_selection(App& app);
void toggle_playing(App& app);
void step_by(App& app, int steps);

}  // namespace cleave
