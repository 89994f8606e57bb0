#include "web/page_commands.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "settings/all_settings.hpp"
#include "viewer/app.hpp"
#include "viewer/commands.hpp"

namespace cleave {
namespace {

// scripts/input.js passes on the same three.
bool is_editing_chord(Chord chord) { return chord.key == 'Z' || chord.key == 'Y' || chord.key == 'C'; }

void choose_next_workspace(App& app) {
    const std::size_t next = (static_cast<std::size_t>(app.settings().workspace) + 1) % workspaces().size();
    app.switch_to(workspaces()[next].workspace);
}

}  // namespace

void adapt_commands_to_page(const std::function<void()>& copy_link, const std::function<void()>& save_page) {
    std::vector<Command>& commands = viewer_commands();
    const auto find = [&](Chord chord) { return std::ranges::find(commands, chord, &Command::chord); };

    commands.erase(find({'Q', true}));
    find({'O', true})->help = "Opens a model or a view file. Choose its materials and textures too, or drop them all.";
    find({'O', true})->chord = {'O'};
    find({GLFW_KEY_F12})->help = "Downloads the picture and its legends.";
    find({GLFW_KEY_F12})->chord = {'P'};
    commands.insert(
        find({'C', true}),
        {{Menu::file,
          "Save as page…",
          {},
          "Downloads a copy of this page that holds the model and its views, to hand out as one file.",
          [=](App&) { save_page(); }},
         {Menu::file, "Copy link", {'L'}, "Copies an address that reopens this view.", [=](App&) { copy_link(); }}});
    commands.push_back(
        {Menu::view, "Next workspace", {'N'}, "Goes to the next tab of the five.", choose_next_workspace});
    for (Command& command : commands) {
        if (command.chord.control && !is_editing_chord(command.chord)) command.chord = {};
    }
}

}  // namespace cleave
