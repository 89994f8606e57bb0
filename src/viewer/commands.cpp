#include "viewer/commands.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "scene/standpoint.hpp"
#include "viewer/app.hpp"
#include "viewer/file_actions.hpp"

namespace cleave {
namespace {

// The BSP's limits are 0 when off, and its depth starts from what the tree has.
void change_depth(App& app, int by) {
    Settings& settings = app.settings;
    const auto moved = [&](std::uint32_t depth, int least, int most) {
        return static_cast<std::uint32_t>(std::clamp(static_cast<int>(depth) + by, least, most));
    };
    if (settings.tree == TreeKind::octree || settings.workspace == Workspace::impacts) {
        settings.octree.max_depth = moved(settings.octree.max_depth, 0, kDeepestOctree);
    } else if (const Shared<Tree> tree = app.bench.bsp(settings); tree && (by < 0 || settings.bsp.max_depth > 0)) {
        const bool freed = by > 0 && tree->bsp_stats().exact;
        settings.bsp.max_depth =
            freed ? 0 : moved(settings.bsp.max_depth > 0 ? settings.bsp.max_depth : tree->depth(), 1, 1 << 30);
    }
}

void change_triangles(App& app, bool more) {
    const bool octree = app.settings.tree == TreeKind::octree || app.settings.workspace == Workspace::impacts;
    std::uint32_t& limit = octree ? app.settings.octree.max_triangles : app.settings.bsp.max_triangles;
    limit = more ? std::clamp(limit * 2, 1U, 1U << 30) : std::max(limit / 2, octree ? 1U : 0U);
}

void escape(App& app) {
    // Taking the focus away closes a menu or a list.
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return ImGui::SetWindowFocus(nullptr);
    if (app.notices.dismiss() || std::exchange(app.help_shown, false)) return;
    app.settings.select.clear();
    app.settings.isolate = false;
    app.settings.mark_depth = app.settings.mark_count = std::nullopt;
}

void toggle_frozen(App& app) {
    const Workspace workspace = app.settings.workspace;
    if (workspace == Workspace::draw_order || workspace == Workspace::impacts)
        return app.notices.news("Nothing is culled in this workspace");
    app.rig.set_frozen(!app.settings.frozen.eye);
}

void toggle_theme(App& app) {
    app.preferences.theme = app.settings.theme = app.settings.theme == Theme::dark ? Theme::light : Theme::dark;
}

void toggle_up_axis(App& app) {
    app.settings.up_axis = up_axis(app.model(), app.settings) == UpAxis::y ? UpAxis::z : UpAxis::y;
    app.settings.camera = app.settings.frozen = app.settings.observer = {};
    app.settings.up.reset();
}

void scale_interface(App& app, double by) {
    app.preferences.ui_scale = app.ui_scale = std::clamp(app.ui_scale + by, 0.5, 4.0);
}

template <bool Settings::*field>
constexpr Command setting_toggle(Menu menu, std::string_view label, Chord chord, std::string_view help) {
    return {menu,
            label,
            chord,
            help,
            [](App& app) { app.settings.*field = !(app.settings.*field); },
            [](const App& app) { return app.settings.*field; }};
}

template <Workspace workspace>
constexpr Command workspace_command(std::string_view label, std::string_view question) {
    return {Menu::workspaces,
            label,
            {'1' + static_cast<int>(workspace), true},
            question,
            [](App& app) { app.switch_to(workspace); },
            [](const App& app) { return app.settings.workspace == workspace; }};
}

const std::vector<Command> kCommands{
    {Menu::file,
     "Open…",
     {'O', true},
     "Opens a model or a view file; so does dropping one on the window.",
     ask_to_open},
    {Menu::file,
     "Save the view…",
     {'S', true},
     "Writes the model's path, every setting and the camera.",
     ask_to_save_view},
    {Menu::file, "Copy as command", {'C', true}, "Copies a command line that renders this picture.", copy_command},
    {Menu::file,
     "Screenshot",
     {GLFW_KEY_F12},
     "Saves the picture with its legends, numbered, in the working folder.",
     [](App& app) { app.screenshot_wanted = true; }},
    {Menu::file, "Quit", {'Q', true}, "Closes the window.", [](App& app) { app.quitting = true; }},

    {Menu::exports,
     "Octree as JSON…",
     {},
     "Writes the octree with its geometry.",
     [](App& app) { ask_to_export_tree(app, TreeKind::octree, "-octree.json"); }},
    {Menu::exports,
     "Octree as C arrays…",
     {},
     "Writes the octree as a header of plain C.",
     [](App& app) { ask_to_export_tree(app, TreeKind::octree, "_octree.h"); }},
    {Menu::exports,
     "BSP as JSON…",
     {},
     "Writes the BSP with its pieces.",
     [](App& app) { ask_to_export_tree(app, TreeKind::bsp, "-bsp.json"); }},
    {Menu::exports,
     "BSP as C arrays…",
     {},
     "Writes the BSP as a header of plain C, which gives the order from any eye.",
     [](App& app) { ask_to_export_tree(app, TreeKind::bsp, "_bsp.h"); }},
    {Menu::exports,
     "Cells as OBJ lines…",
     {},
     "Writes the cells or planes that the Tree workspace draws.",
     [](App& app) { ask_to_export_tree(app, app.settings.tree, "-cells.obj"); }},
    {Menu::exports,
     "Ordered triangles as OBJ…",
     {},
     "Writes every triangle once, farthest from this camera first.",
     [](App& app) { ask_to_export_order(app, "-ordered.obj"); }},
    {Menu::exports,
     "Picture as SVG…",
     {},
     "Writes this view as shaded polygons in painting order.",
     [](App& app) { ask_to_export_order(app, ".svg"); }},

    {Menu::view,
     "Frame all",
     {GLFW_KEY_HOME},
     "Moves the camera to see the whole model.",
     [](App& app) { app.rig.frame_all(); }},
    {Menu::view, "Frame the selection", {'F'}, "Moves the camera to the selected node.", frame_selection},
    {Menu::view,
     "Front",
     {'1'},
     "Looks from the front.",
     [](App& app) {
         app.rig.look_from({0, 0, 1});
     }},
    {Menu::view,
     "Side",
     {'3'},
     "Looks from the right.",
     [](App& app) {
         app.rig.look_from({1, 0, 0});
     }},
    {Menu::view,
     "Top",
     {'7'},
     "Looks from above.",
     [](App& app) {
         app.rig.look_from({0, 1, 0});
     }},
    setting_toggle<&Settings::ortho>(Menu::view, "Orthographic", {'5'}, "Projects in parallel."),
    {Menu::view,
     "Z is up",
     {},
     "Stands a model upright that lies on its back.",
     toggle_up_axis,
     [](const App& app) { return up_axis(app.model(), app.settings) == UpAxis::z; }},
    {Menu::view,
     "Freeze the culling camera",
     {'C'},
     "Leaves it where it is, so that you can walk around it.",
     toggle_frozen,
     [](const App& app) { return app.settings.frozen.eye.has_value(); }},
    setting_toggle<&Settings::wireframe>(Menu::view, "Wireframe", {}, "Draws every triangle's edges."),
    {Menu::view,
     "Light theme",
     {},
     "Suits print and projectors.",
     toggle_theme,
     [](const App& app) { return app.settings.theme == Theme::light; }},
    {Menu::view,
     "Larger interface",
     {'=', true},
     "Enlarges the panels and text.",
     [](App& app) { scale_interface(app, 0.25); }},
    {Menu::view,
     "Smaller interface",
     {'-', true},
     "Shrinks the panels and text.",
     [](App& app) { scale_interface(app, -0.25); }},
    {Menu::view,
     "Hide the panels",
     {GLFW_KEY_TAB},
     "Leaves the picture alone; Tab brings them back.",
     [](App& app) { app.panels_hidden = !app.panels_hidden; }},

    {Menu::tree,
     "Max depth down",
     {'['},
     "Lowers the tree's depth limit by one.",
     [](App& app) { change_depth(app, -1); }},
    {Menu::tree,
     "Max depth up",
     {']'},
     "Raises the tree's depth limit by one.",
     [](App& app) { change_depth(app, 1); }},
    {Menu::tree, "Halve max triangles", {'-'}, "Subdivides more.", [](App& app) { change_triangles(app, false); }},
    {Menu::tree, "Double max triangles", {'='}, "Subdivides less.", [](App& app) { change_triangles(app, true); }},
    {Menu::tree,
     "The other tree",
     {'T'},
     "Switches between the octree and the BSP.",
     [](App& app) { app.choose_tree(app.settings.tree == TreeKind::octree ? TreeKind::bsp : TreeKind::octree); }},
    {Menu::tree,
     "Shake",
     {'K'},
     "Removes the octree's empty cells, or puts them back.",
     [](App& app) { app.settings.octree.shake = !app.settings.octree.shake; }},
    {Menu::tree, "Clear the selection", {GLFW_KEY_ESCAPE}, "Also closes messages and this help.", escape},
    {Menu::tree, "Play or pause", {' '}, "Plays what this workspace has to play.", toggle_playing},
    {Menu::tree, "Step back", {GLFW_KEY_LEFT}, "Goes one step back.", [](App& app) { step_by(app, -1); }},
    {Menu::tree, "Step forward", {GLFW_KEY_RIGHT}, "Goes one step on.", [](App& app) { step_by(app, 1); }},

    workspace_command<Workspace::tree>("Tree", "What did these settings build, and are they good?"),
    workspace_command<Workspace::culling>("Culling", "What does the camera skip?"),
    workspace_command<Workspace::draw_order>("Draw order", "Which order paints the right picture?"),
    workspace_command<Workspace::impacts>("Impacts", "What does a missile have to test?"),
    workspace_command<Workspace::fleet>("Fleet", "How does a tree follow moving things?"),

    {Menu::help, "Keys and mouse", {'H'}, "Lists them all.", [](App& app) { app.help_shown = !app.help_shown; }},
};

}  // namespace

std::span<const Command> viewer_commands() { return kCommands; }

void run_chord(App& app, Chord chord) {
    if (chord.key == GLFW_KEY_F1) chord.key = 'H';
    if (chord.key == '+') chord.key = '=';
    if (chord == Chord{'Q', true}) {
        app.quitting = true;
    } else if (app.dialog.is_open()) {
        if (chord.key == GLFW_KEY_ESCAPE) app.dialog.close();
    } else if (app.bench.model()) {
        const auto command = std::ranges::find(kCommands, chord, &Command::chord);
        if (command != kCommands.end()) command->run(app);
    }
}

std::string chord_text(Chord chord) {
#ifdef __APPLE__
    const std::string modifier = chord.control ? "Cmd+" : "";
#else
    const std::string modifier = chord.control ? "Ctrl+" : "";
#endif
    switch (chord.key) {
        case 0: return "";
        case ' ': return "Space";
        case GLFW_KEY_ESCAPE: return "Esc";
        case GLFW_KEY_TAB: return "Tab";
        case GLFW_KEY_HOME: return "Home";
        case GLFW_KEY_LEFT: return "Left";
        case GLFW_KEY_RIGHT: return "Right";
        case GLFW_KEY_F12: return "F12";
        default: return modifier + static_cast<char>(chord.key);
    }
}

void frame_selection(App& app) {
    const Shared<Tree> tree = app.settings.select.empty() ? nullptr : app.bench.tree(app.settings);
    if (!tree) return app.rig.frame_all();
    const Box& box = tree->outline().boxes[tree->follow(app.settings.select)];
    // With some of its surroundings, which say where it is.
    const auto margin = static_cast<float>(std::max(box.diagonal() * 0.25, app.model().bounds.diagonal() * 1e-5));
    Camera camera = app.rig.camera();
    camera.frame({box.min - margin, box.max + margin});
    const Shared<PackedTree> packed = app.settings.isolate ? nullptr : app.bench.plain_packed();
    app.rig.glide(packed ? with_clear_view(*packed, camera, box) : camera);
}

void toggle_playing(App& app) {
    app.playing = !app.playing;
    if (app.playing) app.workspace().start_playing();
}

void step_by(App& app, int steps) {
    app.playing = false;
    app.workspace().step(steps);
}

}  // namespace cleave
