// The table of commands from which the keyboard shortcuts, the menus and the help overlay are made.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/widgets.hpp"
#include "viewer/window_input.hpp"

namespace cleave {

class App;

enum class Menu : std::uint8_t { file, figures, exports, edit, tree, playback, sequence, view, workspaces, help };

struct Command {
    Menu menu;
    std::string label;
    Chord chord;  // its key is 0 if the command has no shortcut
    std::string help;
    std::function<void(App&)> run;
    std::function<bool(App&)> is_on;  // set only for a command that toggles something
    std::function<ui::Enabled(App&)> enabled = [](App&) { return ui::Enabled{}; };
};

// A browser changes some of them before the first frame.
std::vector<Command>& viewer_commands();
void run_chord(App& app, Chord chord);
std::string chord_text(Chord chord);

}  // namespace cleave
