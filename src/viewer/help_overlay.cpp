#include <algorithm>

#include "cleave/platform/browser.hpp"
#include "settings/all_settings.hpp"
#include "viewer/app.hpp"
#include "viewer/commands.hpp"
#include "viewer/help.hpp"

namespace cleave {
namespace {

struct Gesture {
    std::string_view input;
    std::string_view action;
    std::string_view action_inside = action;  // while the camera stands in a level
};

constexpr std::array<Gesture, 9> kGestures{{{"Left drag", "Orbit", "Look around"},
                                            {"Middle drag", "Pan"},
                                            {"Wheel", "Zoom to the cursor", "Walk forward or back"},
                                            {"Right drag", "Look around"},
                                            {"W A S D", "Move"},
                                            {"Q E", "Fly down or up"},
                                            {"Shift", "Move faster; drag to pan", "Run"},
                                            {"Click the axes", "Look along an axis"},
                                            {"Click a number", "Type a slider's value"}}};

// What the inputs do whose meaning depends on the workspace. An empty text means that the input does nothing there.
struct WorkspaceInputs {
    std::string_view click;
    std::string_view double_click;
    std::string_view space;
    std::string_view arrows;
};

// This is indexed by the Workspace enum.
constexpr std::array<WorkspaceInputs, 5> kWorkspaceInputs{{
    {"Select a node", "Set the pivot", "Play the build", "Step the build"},
    {"", "Place the camera", "Play the path, or circle", "Step the path, or turn"},
    {"Set the root splitter", "Set the pivot", "Play the painting or build", "Step either"},
    {"Fire from the eye", "Set the pivot", "Play one ray's search", "Step the search"},
    {"Select a ship", "", "Run or pause", "Step forward"},
}};

void keys_of(std::initializer_list<Menu> menus) {
    for (const Command& command : viewer_commands()) {
        if (std::ranges::count(menus, command.menu) > 0 && command.chord.key != 0)
            ui::value_row(command.label, chord_text(command.chord), command.help);
    }
}

void workspace_inputs(Workspace workspace, bool inside) {
    const auto index = static_cast<std::size_t>(workspace);
    const WorkspaceInputs& inputs = kWorkspaceInputs.at(index);
    ui::heading("In " + std::string(workspaces()[index].choice.label));
    if (!inputs.click.empty()) ui::value_row(inputs.click, "Click");
    if (!inputs.double_click.empty()) ui::value_row(inside ? "Stand there" : inputs.double_click, "Double click");
    ui::value_row(inputs.space, "Space");
    ui::value_row(inputs.arrows, workspace == Workspace::fleet ? "Right" : "Left, Right");
}

void key_columns(Workspace workspace, bool inside) {
    const float gap = ui::em() * 1.5F;
    const ImVec2 column = ui::im(
        glm::max(ui::Vec((ui::room().x - gap * 2) / 3, ui::room().y - ImGui::GetFrameHeightWithSpacing()), 1.0F));
    ImGui::BeginChild("hands", column);
    ui::heading("Mouse and moving");
    for (const Gesture& gesture : kGestures)
        ui::value_row(inside ? gesture.action_inside : gesture.action, gesture.input);
    workspace_inputs(workspace, inside);
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    ImGui::BeginChild("view", column);
    ui::heading("View");
    keys_of({Menu::view});
    if (!kInBrowser)
        ui::value_row("Workspaces", chord_text({'1', true}) + " to " + std::to_string(workspaces().size()));
    keys_of({Menu::sequence});
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    ImGui::BeginChild("edit", column);
    ui::heading("Edit");
    keys_of({Menu::edit, Menu::tree});
    ui::heading("File");
    keys_of({Menu::file});
    ImGui::EndChild();
}

void keys_window(App& app) {
    const ui::Vec screen = ui::vec(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(ui::im(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(ui::im(glm::min(ui::Vec(56, 26) * ui::em(), screen * 0.98F)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin("help", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
    key_columns(app.settings().workspace, app.editor().rig().stands());

    Layout& layout = app.layout();
    const float third = ui::room().x / 3;
    ui::draw_text(ui::cursor() + ui::Vec(0, ImGui::GetFrameHeight() / 2), kNameAndVersion, ui::tones().dim, {0, 0.5F});
    ImGui::SetCursorScreenPos(ui::im(ui::cursor() + ui::Vec(third, 0)));
    if (ui::button("Take the tour", kTourHelp, 0.5F)) start_tour(app);
    if (ui::button("Close", "Closes the help, as H and Esc do.")) layout.help_shown = false;
    ImGui::End();
}

}  // namespace

void help_overlay(App& app) {
    tour_window(app);
    if (app.layout().help_shown) keys_window(app);
}

}  // namespace cleave
