#include <algorithm>

#include "embedded/embedded.hpp"
#include "settings/all_settings.hpp"
#include "ui/markdown.hpp"
#include "viewer/app.hpp"
#include "viewer/help.hpp"

namespace cleave {
namespace {

const std::vector<ui::Section>& tour_sections() {
    static const std::vector<ui::Section> sections = ui::read_markdown(embedded_file("tour.md").value());
    return sections;
}

void turn_page_buttons(std::optional<std::size_t>& shown) {
    const std::size_t section = *shown;
    if (ui::button("Previous", "Shows the section before this one.", 1.0F / 3,
                   {section > 0, "This is the first section."}))
        shown = section - 1;
    if (ui::button("Next", "Shows the section after this one.", 0.5F,
                   {section + 1 < tour_sections().size(), "This is the last section."}))
        shown = section + 1;
    if (ui::button("Close", "Closes this window, as Esc does.")) shown.reset();
}

}  // namespace

std::size_t tour_section_of(Workspace workspace) {
    const std::string start = std::string(workspaces()[static_cast<std::size_t>(workspace)].choice.label) + ":";
    const auto found = std::ranges::find_if(
        tour_sections(), [&](const ui::Section& section) { return section.title.starts_with(start); });
    return found != tour_sections().end() ? found - tour_sections().begin() : 0;
}

void start_tour(App& app) {
    app.layout().help_shown = false;
    app.layout().tour_section.reset();
    ViewSequence tour = tour_views();
    for (View& view : tour.views) keep_theme_and_resource_limits(view.settings, app.settings());
    app.show(std::move(tour));
}

// The window leaves the controls free and can be dragged, so that its steps can be followed while it is open.
void tour_window(App& app) {
    std::optional<std::size_t>& shown = app.layout().tour_section;
    if (!shown) return;
    const ui::Vec screen = ui::vec(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(ui::im(screen - ui::em() * ui::Vec(0.5F, 2.25F)), ImGuiCond_Appearing, {1, 1});
    ImGui::SetNextWindowSize(ui::im(glm::min(ui::Vec(25, 20) * ui::em(), screen * ui::Vec(0.45F, 0.55F))));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin("tour", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();

    const ui::Section& section = tour_sections().at(*shown);
    ImGui::BeginChild(section.title.c_str(), {0, std::max(ui::room().y - ImGui::GetFrameHeightWithSpacing(), 1.0F)});
    {
        const ui::Bold bold;
        ui::note(section.title, 1, ui::tones().text);
    }
    ui::draw_blocks(section);
    ImGui::EndChild();
    turn_page_buttons(shown);
    ImGui::End();
}

}  // namespace cleave
