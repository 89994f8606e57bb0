#include "viewer/layout.hpp"

#include <algorithm>

#include "frame/annotations.hpp"
#include "ui/drawing.hpp"
#include "viewer/app.hpp"
#include "viewer/bars.hpp"
#include "workspaces/common/panels/model_controls.hpp"
#include "workspaces/common/panes.hpp"

namespace cleave {
namespace {

// These sizes are in multiples of the font height.
constexpr float kPanelWidth = 18.5F;
constexpr float kNarrowPanelWidth = 17;
constexpr float kStripHeight = 11.8F;
constexpr float kAnswerHeight = 2.1F;
constexpr float kLeastInsetWidth = 20;
constexpr float kLeastInsetHeight = 12;

ui::Rect under_camera(ui::Rect picture) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const glm::ivec2 pixels = glm::max(glm::ivec2(glm::round(picture.size * density)), 1);
    const ui::Vec camera = ui::Vec(camera_pane_size(picture_size(Workspace::culling, pixels))) / density;
    return {picture.corner + ui::Vec(0, camera.y), {camera.x, picture.size.y - camera.y}};
}

// The results get a panel of their own only while the picture stays larger than the panels together.
ResultsPlace own_place(ResultsPlace wanted, ui::Vec size, float panel_width) {
    if (wanted == ResultsPlace::under_camera) {
        const ui::Vec room =
            under_camera({.size = size - ui::Vec(panel_width, kAnswerHeight * ui::em())}).size / ui::em();
        return room.x >= kLeastInsetWidth && room.y >= kLeastInsetHeight ? wanted : ResultsPlace::none;
    }
    const bool wide = size.x >= 4 * panel_width;
    const bool tall = size.y >= 3 * kStripHeight * ui::em();
    return wide && (tall || wanted != ResultsPlace::below) ? wanted : ResultsPlace::none;
}

// In a small window, one row of tabs offers the controls and each page of the results.
void controls_or_results(WorkspacePanels& workspace, bool& results_shown) {
    std::vector<Choice> pages{{.label = "Controls", .help = "Shows this workspace's settings."}};
    std::ranges::copy(workspace.pages(), std::back_inserter(pages));
    int chosen = results_shown ? workspace.page + 1 : 0;
    ui::tabs("pages", pages, chosen);
    results_shown = chosen > 0;
    if (!results_shown) return workspace.controls();
    workspace.page = chosen - 1;
    workspace.results();
}

void results_beside(WorkspacePanels& workspace, ui::Rect rect) {
    const ui::Panel panel("results", rect);
    if (workspace.pages().size() > 1) ui::tabs("pages", workspace.pages(), workspace.page);
    workspace.results();
}

void results_below(WorkspacePanels& workspace, ui::Rect rect) {
    const ui::Panel panel("strip", rect);
    const float gap = ui::em() * 2;
    const auto count = static_cast<int>(workspace.pages().size());
    const float width = (ui::room().x + gap) / static_cast<float>(count) - gap;
    const int chosen = workspace.page;
    for (int page = 0; page < count; ++page) {
        if (page > 0) ImGui::SameLine(0, gap);
        ImGui::BeginChild(std::to_string(page).c_str(), {width, 0});
        workspace.page = page;
        workspace.results();
        ImGui::EndChild();
    }
    workspace.page = chosen;
}

void answer_bar(const Answer& answer, ui::Rect rect) {
    const ui::Panel panel("answer", rect, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const float margin = ui::em() / 2;
    ui::Vec at(rect.corner.x + margin, rect.corner.y + rect.size.y / 2);
    {
        const ui::Bold bold;
        ui::draw_text(at, answer.figure, ui::tones().accent, {0, 0.5F});
        at.x += ui::text_width(answer.figure);
    }
    const std::string rest = ui::shortened(answer.rest, rect.end().x - margin - at.x);
    ui::draw_text(at, rest, ui::tones().text, {0, 0.5F});
    if (rest != answer.rest && ImGui::IsWindowHovered()) ui::instant_tooltip(answer.figure + answer.rest);
}

CaptionBand band_of(const Settings& settings, float width) {
    return caption_band(settings.caption, {0, 0}, width, ui::text_metrics(), palette_of(settings.theme));
}

// Shows the user's caption at the bottom of `free`, and returns what is left. A very long one scrolls.
ui::Rect above_caption(const Settings& settings, ui::Rect free) {
    if (settings.caption.empty()) return free;
    const CaptionBand band = band_of(settings, free.size.x);
    const float height = std::min(band.height, std::floor(free.size.y * 0.4F));
    const ui::Vec corner(free.corner.x, free.end().y - height);
    const ui::Panel panel("caption", {corner, {free.size.x, height}});
    ui::draw(band.text, corner - ui::Vec(0, ImGui::GetScrollY()));
    ImGui::Dummy({0, band.height - 2 * ImGui::GetStyle().WindowPadding.y});
    return {free.corner, free.size - ui::Vec(0, height)};
}

}  // namespace

FreeArea draw_panels(App& app) {
    app.record_changes();
    ui::Rect free{{0, 0}, ui::vec(ImGui::GetIO().DisplaySize)};
    if (app.layout().panels_hidden) return {above_caption(app.settings(), free)};
    const float em = ui::em();
    // Each part catches its own exceptions, so that one failing part leaves the others working.
    const float top = app.editor().has_model() ? menu_bar_height() : 0;
    if (app.editor().has_model()) app.notices().attempt([&] { menu_bar(app); });
    const float bottom = std::round(em * 1.75F);
    app.notices().attempt([&] { status_bar(app, {{0, free.size.y - bottom}, {free.size.x, bottom}}); });
    free = {{0, top}, {free.size.x, std::max(free.size.y - top - bottom, 1.0F)}};
    if (!app.editor().has_model()) return {free};

    WorkspacePanels& workspace = app.workspace();
    const float width = std::round(
        std::min(std::clamp(free.size.x * 0.24F, em * kNarrowPanelWidth, em * kPanelWidth), free.size.x * 0.45F));
    // A caption takes its height from the results that lie under the camera.
    ui::Vec size = free.size;
    if (workspace.results_place() == ResultsPlace::under_camera)
        size.y -= band_of(app.settings(), free.size.x - width).height;
    const ResultsPlace place = own_place(workspace.results_place(), size, width);
    app.notices().attempt([&] {
        // Each workspace has its own panel, and so keeps its own scroll position.
        const auto index = static_cast<std::size_t>(app.settings().workspace);
        const ui::Panel panel(("controls " + std::to_string(index)).c_str(), {free.corner, {width, free.size.y}});
        model_header(app.editor());
        if (place != workspace.results_place())
            return controls_or_results(workspace, app.layout().results_shown.at(index));
        ImGui::Spacing();
        workspace.controls();
    });
    free = {free.corner + ui::Vec(width, 0), free.size - ui::Vec(width, 0)};

    if (place == ResultsPlace::beside) {
        free.size.x -= width;
        app.notices().attempt([&] { results_beside(workspace, {{free.end().x, top}, {width, free.size.y}}); });
    } else if (place == ResultsPlace::below) {
        const float height = std::round(em * kStripHeight);
        free.size.y -= height;
        app.notices().attempt([&] {
            results_below(workspace, {{free.corner.x, free.end().y}, {free.size.x, height}});
        });
    }
    const float height = std::round(em * kAnswerHeight);
    app.notices().attempt([&] { answer_bar(workspace.answer(), {free.corner, {free.size.x, height}}); });
    free = above_caption(app.settings(),
                         {free.corner + ui::Vec(0, height), glm::max(free.size - ui::Vec(0, height), 1.0F)});
    return {free, place == ResultsPlace::under_camera ? std::optional(under_camera(free)) : std::nullopt};
}

void draw_inset_results(App& app, ui::Rect rect) {
    ImGui::GetWindowDrawList()->AddRectFilled(ui::im(rect.corner), ui::im(rect.end()), ui::tones().panel);
    const ui::Vec padding = ui::vec(ImGui::GetStyle().WindowPadding);
    ImGui::SetCursorScreenPos(ui::im(rect.corner + padding));
    ImGui::BeginChild("results", ui::im(rect.size - 2.0F * padding));
    app.workspace().results();
    ImGui::EndChild();
}

}  // namespace cleave
