#include "cleave/import/text.hpp"
#include "scene/examples.hpp"
#include "viewer/app.hpp"
#include "viewer/commands.hpp"
#include "viewer/panels/bars.hpp"

namespace cleave {
namespace {

void command_item(App& app, const Command& command) {
    const bool on = command.is_on != nullptr && command.is_on(app);
    if (ImGui::MenuItem(std::string(command.label).c_str(), chord_text(command.chord).c_str(), on)) command.run(app);
    ui::tip(command.help);
}

void command_menu(App& app, const char* label, Menu menu) {
    if (!ImGui::BeginMenu(label)) return;
    for (const Command& command : viewer_commands()) {
        if (command.menu == menu) command_item(app, command);
    }
    ImGui::EndMenu();
}

void recent_menu(App& app) {
    const std::vector<std::string>& recent = app.preferences.recent;
    if (!ImGui::BeginMenu("Recent", !recent.empty())) return;
    ImGui::Dummy({ui::em() * 16, 0});
    for (int i = 0; i < std::ssize(recent); ++i) {
        if (ui::list_row(i, printable(std::filesystem::path(recent[i]).filename().string()), "", false)) {
            app.document.open(recent[i]);
            ImGui::CloseCurrentPopup();
        }
        ui::tip(printable(recent[i]));
    }
    ImGui::EndMenu();
}

void file_menu(App& app) {
    if (!ImGui::BeginMenu("File")) return;
    for (const Command& command : viewer_commands()) {
        if (command.menu != Menu::file) continue;
        if (command.chord.key == 'Q') {
            command_menu(app, "Export", Menu::exports);
            ImGui::Separator();
        }
        command_item(app, command);
        if (command.chord.key == 'O') recent_menu(app);
    }
    ImGui::EndMenu();
}

void examples_menu(App& app) {
    if (!ImGui::BeginMenu("Examples")) return;
    for (const Example& example : examples()) {
        if (ImGui::MenuItem(std::string(example.title).c_str(), nullptr, app.model().source == example.source)) {
            app.document.open(std::string(example.source));
        }
        ui::tip(example.point);
    }
    ImGui::EndMenu();
}

void workspace_tabs(App& app) {
    const float padding = ui::em() * 1.8F;
    float width = 0;
    for (const Command& tab : viewer_commands())
        width += tab.menu == Menu::workspaces ? ui::text_width(tab.label) + padding : 0;
    if (width > ui::room().x) return command_menu(app, "Workspace", Menu::workspaces);

    const float height = ImGui::GetWindowHeight();
    float left = std::max(ui::cursor().x, (ImGui::GetWindowWidth() - width) / 2);
    for (const Command& tab : viewer_commands()) {
        if (tab.menu != Menu::workspaces) continue;
        const ui::Rect rect{{left, 0}, {ui::text_width(tab.label) + padding, height}};
        left = rect.end().x;
        ImGui::SetCursorScreenPos(ui::im(rect.corner));
        if (ImGui::InvisibleButton(std::string(tab.label).c_str(), ui::im(rect.size))) tab.run(app);
        const bool lit = tab.is_on(app) || ImGui::IsItemHovered();
        ui::tip(tab.help);
        ui::draw_text(rect.corner + rect.size / 2.0F, tab.label, lit ? ui::tones().text : ui::tones().dim,
                      {0.5F, 0.5F});
        if (!tab.is_on(app)) continue;
        ImGui::GetWindowDrawList()->AddRectFilled({rect.corner.x + padding / 4, height - ui::em() * 0.19F},
                                                  {rect.end().x - padding / 4, height}, ui::tones().accent);
    }
}

}  // namespace

float menu_bar(App& app) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui::em() / 2, std::round(ui::em() * 0.55F)));
    const float height = ImGui::GetFrameHeight();
    const bool shown = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (!shown) return height;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui::em() * 0.8F, ui::em() * 0.55F));
    file_menu(app);
    examples_menu(app);
    command_menu(app, "View", Menu::view);
    command_menu(app, "Help", Menu::help);
    ImGui::PopStyleVar();
    workspace_tabs(app);
    ImGui::EndMainMenuBar();
    return height;
}

}  // namespace cleave
