#include "viewer/app.hpp"
#include "viewer/panels/bars.hpp"

namespace cleave {
namespace {

// Each draws leftward from the right end of the bar, and returns where it began.

float button_before(ui::Vec end, const char* label, std::string_view help, const std::function<void()>& press) {
    const float left = end.x - ui::text_width(label) - ImGui::GetStyle().FramePadding.x * 2;
    ImGui::SetCursorScreenPos({left, std::round(end.y - ui::em() / 2)});
    if (ImGui::SmallButton(label)) press();
    ui::tip(help);
    return left - ui::em() / 2;
}

float text_before(ui::Vec end, std::string_view words, ImU32 colour) {
    ui::draw_text(end, words, colour, {1, 0.5F});
    return end.x - ui::text_width(words) - ui::em();
}

float progress_before(App& app, ui::Vec end, const Activity& activity) {
    end.x = button_before(end, "Cancel", "Stops this work; what is shown stays.", [&] { app.jobs.cancel_activity(); });
    const ui::Vec size(ui::em() * 8, ui::em() * 0.35F);
    const ui::Vec corner = end - size * ui::Vec(1, 0.5F);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(ui::im(corner), ui::im(corner + size), ui::tones().field_hovered, size.y);
    const float done = std::clamp(activity.fraction, 0.04F, 1.0F);
    canvas.AddRectFilled(ui::im(corner), ui::im(corner + size * ui::Vec(done, 1)), ui::tones().accent, size.y);
    return text_before({corner.x - ui::em() / 2, end.y}, activity.label, ui::tones().text);
}

}  // namespace

void status_bar(App& app, ui::Rect rect) {
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ui::tones().bar);
    const ui::Panel panel("status", rect, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleColor();
    const float margin = ImGui::GetStyle().WindowPadding.x;
    ui::Vec end(rect.end().x - margin, rect.corner.y + rect.size.y / 2);

    const std::optional<Activity> activity = app.jobs.activity();
    if (activity && activity->seconds > kProgressDelaySeconds) {
        end.x = progress_before(app, end, *activity);
    } else if (const std::optional<std::string_view> stopped = app.jobs.stopped()) {
        end.x = button_before(end, "Try again", "Starts the stopped work again.", [&] { app.jobs.retry(); });
        end.x = text_before(end, std::string(*stopped) + " was stopped, so this is out of date", ui::tones().warning);
    } else {
        end.x = text_before(end, "H: help", ui::tones().dim);
    }
    if (!app.bench.model()) return;
    ui::draw_text({margin, end.y}, ui::shortened(app.workspace().status(), end.x - margin), ui::tones().dim, {0, 0.5F});
}

}  // namespace cleave
