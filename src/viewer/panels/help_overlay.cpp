#include "viewer/app.hpp"
#include "viewer/commands.hpp"
#include "viewer/panels/bars.hpp"

namespace cleave {
namespace {

constexpr std::array<std::array<std::string_view, 2>, 9> kGestures{{{"Orbit", "Left drag"},
                                                                    {"Pan", "Middle or Shift+left drag"},
                                                                    {"Zoom to the cursor", "Wheel"},
                                                                    {"Look around", "Right drag"},
                                                                    {"Fly", "W A S D, Q E"},
                                                                    {"Fly faster", "Shift"},
                                                                    {"Select, fire or split", "Click"},
                                                                    {"Set the pivot", "Double click"},
                                                                    {"Type a slider's value", "Click its number"}}};

void keys_of(std::string_view title, Menu menu) {
    ui::heading(title);
    for (const Command& command : viewer_commands()) {
        if (command.menu == menu && command.chord.key != 0)
            ui::fact(command.label, chord_text(command.chord), command.help);
    }
}

}  // namespace

void help_overlay(App& app) {
    if (!app.help_shown) return;
    const ui::Vec screen = ui::vec(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(ui::im(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(ui::im(glm::min(ui::Vec(56, 27.5F) * ui::em(), screen * 0.96F)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin("help", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();

    const float gap = ui::em() * 2;
    const ImVec2 column = ui::im(
        glm::max(ui::Vec((ui::room().x - gap * 2) / 3, ui::room().y - ImGui::GetFrameHeightWithSpacing()), 1.0F));
    ImGui::BeginChild("hands", column);
    ui::heading("Mouse and flying");
    for (const auto& [action, gesture] : kGestures) ui::fact(action, gesture);
    keys_of("Files", Menu::file);
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    ImGui::BeginChild("view", column);
    keys_of("View", Menu::view);
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    ImGui::BeginChild("tree", column);
    keys_of("Tree and playback", Menu::tree);
    keys_of("Workspaces", Menu::workspaces);
    ImGui::EndChild();
    if (ui::button("Close", "Closes the help, as H, F1 and Esc do.")) app.help_shown = false;
    ImGui::End();
}

}  // namespace cleave
