#include "viewer/commands.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "cleave/platform/user.hpp"
#include "settings/all_settings.hpp"
#include "viewer/app.hpp"
#include "viewer/file_actions.hpp"
#include "viewer/help.hpp"

namespace cleave {
namespace {

void step_depth(App& app, int by) {
    app.settings().tree->controls.step_depth(app.editor().settings().trees, app.editor().tree().get(), by);
}

void step_leaf_size(App& app, bool larger) {
    app.settings().tree->controls.step_leaf_size(app.editor().settings().trees, larger);
}

void choose_next_tree(App& app) {
    const std::span<const TreeType* const> types = tree_types();
    const std::size_t chosen = std::ranges::find(types, app.settings().tree) - types.begin();
    app.editor().choose_tree(*types[(chosen + 1) % types.size()]);
}

void escape(App& app) {
    // Taking the focus away closes a menu or a list.
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return ImGui::SetWindowFocus(nullptr);
    if (app.notices().dismiss() || std::exchange(app.layout().help_shown, false)) return;
    if (std::exchange(app.layout().tour_section, std::nullopt)) return;
    app.editor().clear_selection();
    app.editor().settings().selected_ship.reset();
    app.editor().settings().mark_depth = app.editor().settings().mark_count = std::nullopt;
}

bool is_frozen(App& app) { return app.settings().frozen.eye.has_value(); }

void toggle_frozen(App& app) { app.editor().rig().set_frozen(!is_frozen(app)); }

ui::Enabled can_freeze(App& app) {
    const Workspace workspace = app.settings().workspace;
    return {workspace != Workspace::draw_order && workspace != Workspace::impacts,
            "Nothing is culled in this workspace."};
}

void choose_next_vantage(App& app) {
    const std::size_t count = app.editor().setting("vantage").choices.size();
    app.editor().rig().choose_vantage(
        static_cast<Vantage>((static_cast<std::size_t>(app.settings().vantage) + 1) % count));
}

ui::Enabled can_walk(App& app) { return app.editor().rig().can_walk(); }

ui::Enabled can_shake(App& app) {
    return {app.editor().setting("shake").group == app.settings().tree->group,
            "Only the octree has empty nodes to shake out."};
}

ui::Enabled can_step_back(App& app) {
    return {app.settings().workspace != Workspace::fleet, "The simulation only runs forward."};
}

void toggle_things_to_try(App& app) {
    Layout& layout = app.layout();
    layout.tour_section = layout.tour_section ? std::nullopt : std::optional(tour_section_of(app.settings().workspace));
    layout.help_shown = false;
}

bool is_light(App& app) { return app.settings().theme == Theme::light; }

bool z_is_up(App& app) { return up_axis(app.editor().model(), app.settings()) == UpAxis::z; }

void toggle_up_axis(App& app) {
    Settings& settings = app.editor().settings();
    settings.up_axis = z_is_up(app) ? UpAxis::y : UpAxis::z;
    settings.camera = settings.frozen = settings.observer = {};
    settings.up.reset();
    settings.cut_height.reset();
}

// Collects the commands of one menu after another.
class CommandList {
public:
    void begin(Menu menu) { menu_ = menu; }

    void add(std::string_view label, Chord chord, std::string_view help, std::function<void(App&)> run,
             std::function<bool(App&)> is_on = {}) {
        commands.push_back({menu_, std::string(label), chord, std::string(help), std::move(run), std::move(is_on)});
    }

    // Adds a command that toggles a setting, with that setting's label and help text.
    void add_toggle(std::string_view name, Chord chord) {
        Settings any;
        const SettingTable table = all_settings(any);
        const auto is_on = [name](App& app) { return app.editor().setting(name).get().at(0) != 0; };
        add(
            table.at(name).label, chord, table.at(name).help,
            [=](App& app) { app.editor().setting(name).set({is_on(app) ? 0.0 : 1.0}); }, is_on);
    }

    // Gives the last command a condition.
    void only_if(std::function<ui::Enabled(App&)> enabled) { commands.back().enabled = std::move(enabled); }

    std::vector<Command> commands;

private:
    Menu menu_ = Menu::file;
};

void add_file_commands(CommandList& list) {
    list.begin(Menu::file);
    list.add("Open…", {'O', true}, "Opens a model or a view file. You can also drop one on the window.", ask_to_open);
    list.add("Save the view…", {'S', true}, "Writes the model's path, every setting and the camera.", ask_to_save_view);
    list.add("Copy as command", {'C', true}, "Copies a command line that renders this picture.", copy_command);
    list.add("Screenshot", {GLFW_KEY_F12},
             "Saves the picture and its legends as a numbered file in the working folder.", &App::request_screenshot);
    list.add("Quit", {'Q', true}, "Closes the window.", &App::quit);

    list.begin(Menu::figures);
    list.add("As PNG…", {}, "Saves the picture with its labels, at any size and on any background.",
             [](App& app) { ask_to_save_figure(app, FigureFormat::png); });
    list.add("As SVG…", {}, "Saves the same as vectors, with its text as text.",
             [](App& app) { ask_to_save_figure(app, FigureFormat::svg); });
    list.add("As a line drawing…", {}, "Saves the visible outlines and creases as an SVG with no fills.",
             [](App& app) { ask_to_save_figure(app, FigureFormat::line_drawing); });

    list.begin(Menu::exports);
    for (const TreeType* type : tree_types()) {
        const std::string title(type->title);
        const std::string name(type->name);
        const std::string writes = "Writes the " + std::string(type->noun);
        list.add(title + " as JSON…", {}, writes + " with its geometry.",
                 [=](App& app) { ask_to_export_tree(app, *type, "-" + name + ".json"); });
        list.add(title + " as C arrays…", {}, writes + " as a header of plain C.",
                 [=](App& app) { ask_to_export_tree(app, *type, "_" + name + ".h"); });
        list.add(title + " as compact C arrays…", {}, writes + " in 16-bit fixed point, and says what rounding costs.",
                 [=](App& app) { ask_to_export_compact(app, *type); });
    }
    list.add("Cells as OBJ lines…", {},
             "Writes the tree's cells or planes: all of them, unless a range of depths is chosen.",
             [](App& app) { ask_to_export_tree(app, *app.settings().tree, "-cells.obj"); });
    list.add("Ordered triangles as OBJ…", {}, "Writes every triangle once, farthest from this camera first.",
             [](App& app) { ask_to_export_order(app, "-ordered.obj"); });
    list.add("Mended mesh as OBJ…", {}, "Writes the mesh with the cuts that mend its sort, and with its materials.",
             ask_to_export_mended);
    list.only_if([](App& app) {
        return ui::Enabled{app.settings().growth > 1, "Raise the growth first, under Mend in Draw order."};
    });
    list.add("Ordered polygons as SVG…", {}, "Writes this view as shaded polygons in painting order.",
             [](App& app) { ask_to_export_order(app, ".svg"); });
}

void add_view_commands(CommandList& list) {
    const auto look_from = [](glm::dvec3 direction) {
        return [=](App& app) { app.editor().rig().look_from(direction); };
    };
    const auto scale_by = [](double step) { return [=](App& app) { app.set_ui_scale(app.layout().scale + step); }; };
    list.begin(Menu::view);
    list.add("Next vantage", {'V'}, "Goes from Outside to Cutaway to Inside.", choose_next_vantage);
    list.add(
        "Walk", {'G'}, "Switches between walking and flying.",
        [](App& app) { app.editor().rig().set_flies(app.editor().rig().walking()); },
        [](App& app) { return app.editor().rig().walking(); });
    list.only_if(can_walk);
    list.add("Frame all", {GLFW_KEY_HOME}, "Shows the whole model or, from inside, returns to the first standpoint.",
             [](App& app) { app.editor().rig().frame_all(); });
    list.add("Frame the selection", {'F'}, "Moves the camera to the selected node.",
             [](App& app) { app.editor().frame_selection(); });
    list.add("Front", {'1'}, "Looks from the front.", look_from({0, 0, 1}));
    list.add("Side", {'3'}, "Looks from the right.", look_from({1, 0, 0}));
    list.add("Top", {'7'}, "Looks from above.", look_from({0, 1, 0}));
    list.add_toggle("ortho", {'5'});
    list.add("Z is up", {}, "Treats z as the up axis, for a model that appears to lie on its back.", toggle_up_axis,
             z_is_up);
    list.add(kFreezeLabel, {'C'}, kFreezeHelp, toggle_frozen, is_frozen);
    list.only_if(can_freeze);
    list.add_toggle("wireframe", {});
    list.add(
        "Light theme", {}, "Suits print and projectors.",
        [](App& app) { app.set_theme(is_light(app) ? Theme::dark : Theme::light); }, is_light);
    list.add("Larger interface", {'=', true}, "Enlarges the panels and text.", scale_by(0.25));
    list.add("Smaller interface", {'-', true}, "Shrinks the panels and text.", scale_by(-0.25));
    list.add("Hide the panels", {GLFW_KEY_TAB}, "Shows only the picture. Tab brings the panels back.",
             [](App& app) { app.layout().panels_hidden = !app.layout().panels_hidden; });
}

void add_edit_commands(CommandList& list) {
    list.begin(Menu::edit);
    list.add("Undo", {'Z', true}, "Takes back the last change to a setting, the camera or the model.", &App::undo);
    list.only_if([](App& app) { return ui::Enabled{app.history().can_undo(), "There is nothing to undo."}; });
    list.add("Redo", {'Y', true}, "Makes the change again that was last undone. Ctrl+Shift+Z does so too.", &App::redo);
    list.only_if([](App& app) { return ui::Enabled{app.history().can_redo(), "There is nothing to redo."}; });
    list.add("Clear the selection", {GLFW_KEY_ESCAPE}, "Esc first closes any message and the help.", escape);

    list.begin(Menu::tree);
    list.add("Max depth down", {'['}, "Lowers the tree's depth limit by one.", [](App& app) { step_depth(app, -1); });
    list.add("Max depth up", {']'}, "Raises the tree's depth limit by one.", [](App& app) { step_depth(app, 1); });
    list.add("Halve max triangles", {'-'}, "Halves the triangles allowed in a leaf, so the tree subdivides more.",
             [](App& app) { step_leaf_size(app, false); });
    list.add("Double max triangles", {'='}, "Doubles the triangles allowed in a leaf, so the tree subdivides less.",
             [](App& app) { step_leaf_size(app, true); });
    list.add("Next tree", {'T'}, "Switches to the next kind of tree.", choose_next_tree);
    list.add_toggle("shake", {'K'});
    list.only_if(can_shake);

    list.begin(Menu::playback);
    list.add("Play or pause", {' '}, "Starts or pauses this workspace's animation.", &App::toggle_playing);
    list.add("Step back", {GLFW_KEY_LEFT}, "Goes one step back.", [](App& app) { app.step(-1); });
    list.only_if(can_step_back);
    list.add("Step forward", {GLFW_KEY_RIGHT}, "Goes one step forward.", [](App& app) { app.step(1); });

    list.begin(Menu::sequence);
    list.add("Next view", {GLFW_KEY_PAGE_DOWN}, "Goes to the next view of the tour, or of your own view files.",
             [](App& app) { app.step_view(1); });
    list.only_if([](App& app) { return app.can_step_view(1); });
    list.add("Previous view", {GLFW_KEY_PAGE_UP}, "Goes to the view before this one.",
             [](App& app) { app.step_view(-1); });
    list.only_if([](App& app) { return app.can_step_view(-1); });
}

std::vector<Command> make_commands() {
    CommandList list;
    add_file_commands(list);
    add_view_commands(list);
    add_edit_commands(list);
    list.begin(Menu::workspaces);
    for (const WorkspaceInfo& info : workspaces()) {
        const Workspace workspace = info.workspace;
        list.add(
            info.choice.label, {'1' + static_cast<int>(workspace), true}, info.choice.help,
            [=](App& app) { app.switch_to(workspace); },
            [=](App& app) { return app.settings().workspace == workspace; });
    }
    list.begin(Menu::help);
    list.add("Keys and mouse", {'H'}, "Lists the keyboard shortcuts and mouse controls.",
             [](App& app) { app.layout().help_shown = !app.layout().help_shown; });
    list.add("Tour", {}, kTourHelp, start_tour);
    list.add("Things to try", {}, "Lists what to try in each workspace, and stays open while you do.",
             toggle_things_to_try, [](App& app) { return app.layout().tour_section.has_value(); });
    return std::move(list.commands);
}

}  // namespace

std::vector<Command>& viewer_commands() {
    static std::vector<Command> commands = make_commands();
    return commands;
}

void run_chord(App& app, Chord chord) {
    if (chord.key == GLFW_KEY_F1) chord.key = 'H';
    if (chord.key == '+') chord.key = '=';
    if (chord == Chord{'Z', true} && ImGui::GetIO().KeyShift) chord.key = 'Y';
    if (chord == Chord{'Q', true}) {
        app.quit();
    } else if (app.dialog().is_open()) {
        if (chord.key == GLFW_KEY_ESCAPE) app.dialog().close();
    } else if (app.editor().has_model() && !ImGui::GetIO().WantTextInput) {
        const auto command = std::ranges::find(viewer_commands(), chord, &Command::chord);
        if (command == viewer_commands().end()) return;
        app.end_step();
        const ui::Enabled enabled = command->enabled(app);
        if (!enabled.when) return app.announce(std::string(enabled.otherwise));
        command->run(app);
    }
}

std::string chord_text(Chord chord) {
    const std::string modifier = !chord.control ? "" : kShortcutsUseCommandKey ? "Cmd+" : "Ctrl+";
    switch (chord.key) {
        case 0: return "";
        case ' ': return "Space";
        case GLFW_KEY_ESCAPE: return "Esc";
        case GLFW_KEY_TAB: return "Tab";
        case GLFW_KEY_HOME: return "Home";
        case GLFW_KEY_LEFT: return "Left";
        case GLFW_KEY_RIGHT: return "Right";
        case GLFW_KEY_PAGE_UP: return "Page Up";
        case GLFW_KEY_PAGE_DOWN: return "Page Down";
        case GLFW_KEY_F12: return "F12";
        default: return modifier + static_cast<char>(chord.key);
    }
}

}  // namespace cleave
