#include "cleave/text/printable.hpp"
#include "settings/examples.hpp"
#include "viewer/app.hpp"
#include "viewer/bars.hpp"
#include "viewer/commands.hpp"
#include "viewer/help.hpp"

namespace cleave {
namespace {

void command_item(App& app, const Command& command) {
    const ui::OnlyIf only_if(command.enabled(app));
    const bool on = command.is_on && command.is_on(app);
    if (ImGui::MenuItem(command.label.c_str(), chord_text(command.chord).c_str(), on)) command.run(app);
    ui::tooltip(command.help);
}

void command_items(App& app, Menu menu) {
    for (const Command& command : viewer_commands()) {
        if (command.menu == menu) command_item(app, command);
    }
}

void command_menu(App& app, const char* label, std::initializer_list<Menu> parts) {
    if (!ImGui::BeginMenu(label)) return;
    for (const Menu part : parts) {
        if (part != *parts.begin()) ImGui::Separator();
        command_items(app, part);
    }
    ImGui::EndMenu();
}

void help_menu(App& app) {
    if (!ImGui::BeginMenu("Help")) return;
    command_items(app, Menu::help);
    ImGui::Separator();
    ui::text(kNameAndVersion, ui::tones().dim);
    ImGui::EndMenu();
}

void recent_menu(App& app) {
    const std::vector<std::string>& recent = app.preferences().recent;
    const ui::OnlyIf only_if({!recent.empty(), "No file has been opened yet."});
    if (!ImGui::BeginMenu("Recent")) return ui::tooltip({});
    ImGui::Dummy({ui::em() * 16, 0});
    for (int i = 0; i < std::ssize(recent); ++i) {
        if (ui::list_row(i, printable(std::filesystem::path(recent[i]).filename().string()), "", false)) {
            app.document().open(recent[i]);
            ImGui::CloseCurrentPopup();
        }
        ui::tooltip(printable(recent[i]));
    }
    ImGui::EndMenu();
}

void file_menu(App& app) {
    if (!ImGui::BeginMenu("File")) return;
    const Command* quit = nullptr;  // a page has none
    for (const Command& command : viewer_commands()) {
        if (command.menu != Menu::file) continue;
        if (command.chord.key == 'Q') quit = &command;
        if (&command != quit) command_item(app, command);
        if (command.chord.key == 'O') recent_menu(app);
    }
    command_menu(app, "Save a figure", {Menu::figures});
    command_menu(app, "Export", {Menu::exports});
    if (quit != nullptr) {
        ImGui::Separator();
        command_item(app, *quit);
    }
    ImGui::EndMenu();
}

void examples_menu(App& app) {
    if (!ImGui::BeginMenu("Examples")) return;
    for (const Example& example : examples()) {
        if (ImGui::MenuItem(std::string(example.title).c_str(), nullptr,
                            app.editor().model().source == example.source)) {
            app.document().open(std::string(example.source));
        }
        ui::tooltip(example.point);
    }
    ImGui::EndMenu();
}

void workspace_tabs(App& app) {
    const float padding = ui::em() * 1.8F;
    float width = 0;
    for (const Command& tab : viewer_commands())
        width += tab.menu == Menu::workspaces ? ui::text_width(tab.label) + padding : 0;
    if (width > ui::room().x) return command_menu(app, "Workspace", {Menu::workspaces});

    const float height = ImGui::GetWindowHeight();
    float left = std::max(ui::cursor().x, (ImGui::GetWindowWidth() - width) / 2);
    for (const Command& tab : viewer_commands()) {
        if (tab.menu != Menu::workspaces) continue;
        const ui::Rect rect{{left, 0}, {ui::text_width(tab.label) + padding, height}};
        left = rect.end().x;
        if (ui::tab(rect, tab.label, tab.help, tab.is_on(app))) tab.run(app);
    }
}

ImVec2 menu_bar_padding() { return {ui::em() / 2, std::round(ui::em() * 0.55F)}; }

}  // namespace

float menu_bar_height() { return ui::em() + 2 * menu_bar_padding().y; }

void menu_bar(App& app) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, menu_bar_padding());
    const bool shown = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (!shown) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui::em() * 0.8F, ui::em() * 0.55F));
    file_menu(app);
    command_menu(app, "Edit", {Menu::edit, Menu::tree, Menu::playback, Menu::sequence});
    command_menu(app, "View", {Menu::view});
    examples_menu(app);
    help_menu(app);
    ImGui::PopStyleVar();
    workspace_tabs(app);
    ImGui::EndMainMenuBar();
}

}  // namespace cleave
