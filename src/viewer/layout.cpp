#include "viewer/layout.hpp"

#include <algorithm>

#include "viewer/app.hpp"
#include "viewer/panels/bars.hpp"
#include "viewer/panels/shared_controls.hpp"

namespace cleave {
namespace {

// In heights of the text.
constexpr float kPanelWidth = 18.5F;
constexpr float kNarrowPanelWidth = 17;
constexpr float kStripHeight = 11.8F;
constexpr float kLeastPictureWidth = 30;

}  // namespace

ui::Rect draw_panels(App& app) {
    ui::Rect free{{0, 0}, ui::vec(ImGui::GetIO().DisplaySize)};
    if (app.panels_hidden) return free;
    const float em = ui::em();
    const float top = app.bench.model() ? menu_bar(app) : 0;
    const float bottom = std::round(em * 1.75F);
    status_bar(app, {{0, free.size.y - bottom}, {free.size.x, bottom}});
    free = {{0, top}, {free.size.x, std::max(free.size.y - top - bottom, 1.0F)}};
    if (!app.bench.model()) return free;

    WorkspaceUi& workspace = app.workspace();
    const float width = std::round(
        std::min(std::clamp(free.size.x * 0.3F, em * kNarrowPanelWidth, em * kPanelWidth), free.size.x * 0.45F));
    const bool narrow = free.size.x - 2 * width < em * kLeastPictureWidth;
    const ResultsPlace place = workspace.results_place();
    {
        const ui::Panel panel("controls", {free.corner, {width, free.size.y}});
        ImGui::PushID(static_cast<int>(app.settings.workspace));
        model_header(app);
        // With no room for two panels, they take turns.
        if (narrow && place == ResultsPlace::beside) {
            constexpr std::array<ui::Choice, 2> kSides{{{"Controls", "The settings."}, {"Results", "What they give."}}};
            ui::segments("side", kSides, app.side_shown);
        }
        ImGui::Spacing();
        if (narrow && place == ResultsPlace::beside && app.side_shown == 1) {
            workspace.results();
        } else {
            workspace.controls();
        }
        ImGui::PopID();
    }
    free = {free.corner + ui::Vec(width, 0), free.size - ui::Vec(width, 0)};

    if (place == ResultsPlace::beside && !narrow) {
        free.size.x -= width;
        const ui::Panel panel("results", {{free.end().x, top}, {width, free.size.y}});
        workspace.results();
    } else if (place == ResultsPlace::below || place == ResultsPlace::below_folded) {
        const float one_row = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
        const float height =
            std::round(std::min(place == ResultsPlace::below ? em * kStripHeight : one_row, free.size.y * 0.45F));
        free.size.y -= height;
        const ui::Panel panel("strip", {{free.corner.x, free.end().y}, {free.size.x, height}});
        workspace.results();
    }
    return {free.corner, glm::max(free.size, 1.0F)};
}

}  // namespace cleave
