#include <fmt/format.h>

#include "viewer/app.hpp"
#include "viewer/bars.hpp"

namespace cleave {
namespace {

// These functions lay out the bar from right to left. Each draws an item that ends at `end`, and returns the x at which
// the next item should end.

float button_before(ui::Vec end, const char* label, std::string_view help, const std::function<void()>& press) {
    const float left = end.x - ui::text_width(label) - ImGui::GetStyle().FramePadding.x * 2;
    ImGui::SetCursorScreenPos({left, std::round(end.y - ui::em() / 2)});
    if (ImGui::SmallButton(label)) press();
    ui::tooltip(help);
    return left - ui::em() / 2;
}

float text_before(ui::Vec end, std::string_view words, ImU32 colour) {
    ui::draw_text(end, words, colour, {1, 0.5F});
    return end.x - ui::text_width(words) - ui::em();
}

float progress_before(App& app, ui::Vec end, const Activity& activity) {
    end.x = button_before(end, "Cancel", "Stops this job and keeps the current picture.",
                          [&] { app.jobs().cancel_activity(); });
    if (activity.stall_seconds) {
        const std::string label = fmt::format("Start (about {:.0f} s)", std::ceil(*activity.stall_seconds));
        end.x = button_before(end, label.c_str(),
                              "This browser cannot pause long work, so the page stands still until the work ends.",
                              [&] { app.jobs().allow_stall(); });
        return text_before(end, activity.label + " is waiting", ui::tones().warning);
    }
    const ui::Vec size(ui::em() * 8, ui::em() * 0.35F);
    const ui::Vec corner = end - size * ui::Vec(1, 0.5F);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(ui::im(corner), ui::im(corner + size), ui::tones().field_hovered, size.y);
    const float done = std::clamp(activity.fraction, 0.04F, 1.0F);
    canvas.AddRectFilled(ui::im(corner), ui::im(corner + size * ui::Vec(done, 1)), ui::tones().accent, size.y);
    return text_before({corner.x - ui::em() / 2, end.y}, activity.label, ui::tones().text);
}

float view_button_before(App& app, ui::Vec end, const char* label, std::string_view help, int views) {
    const ui::OnlyIf only_if(app.can_step_view(views));
    return button_before(end, label, help, [&] { app.step_view(views); });
}

float sequence_before(App& app, ui::Vec end, const ViewSequence& sequence) {
    end.x = button_before(end, "Close", "Ends the sequence, and leaves this view on screen.",
                          [&] { app.document().end_sequence(); });
    end.x = view_button_before(app, end, "Next", "Goes to the next view, as Page Down does.", 1);
    // The count has room for its widest text, so that no button moves.
    const std::size_t count = sequence.views.size();
    const float width = ui::text_width(fmt::format("{0} of {0}", count));
    ui::draw_text(end - ui::Vec(width / 2, 0), fmt::format("{} of {}", sequence.position + 1, count), ui::tones().text,
                  {0.5F, 0.5F});
    end.x -= width + ui::em() / 2;
    return view_button_before(app, end, "Previous", "Goes to the view before, as Page Up does.", -1) - ui::em() / 2;
}

// Drops whole figures from the end, since half of one says nothing.
std::string status_within(std::string status, float width) {
    for (std::size_t last = status.rfind("  ·  "); last != std::string::npos && ui::text_width(status) > width;
         last = status.rfind("  ·  "))
        status.erase(last);
    return ui::shortened(status, width);
}

}  // namespace

void status_bar(App& app, ui::Rect rect) {
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ui::tones().bar);
    const ui::Panel panel("status", rect, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleColor();
    const float margin = ImGui::GetStyle().WindowPadding.x;
    ui::Vec end(rect.end().x - margin, rect.corner.y + rect.size.y / 2);

    // This copy outlives a click that replaces the sequence.
    if (const Shared<ViewSequence> sequence = app.document().sequence()) end.x = sequence_before(app, end, *sequence);
    const std::optional<Activity> activity = app.jobs().activity();
    if (activity && (activity->seconds > kProgressDelaySeconds || activity->stall_seconds)) {
        end.x = progress_before(app, end, *activity);
    } else if (const std::optional<std::string> stopped = app.jobs().stopped()) {
        end.x = button_before(end, "Try again", "Starts the stopped work again.", [&] { app.jobs().retry(); });
        end.x = text_before(end, *stopped + " was stopped, so this is out of date", ui::tones().warning);
    } else {
        end.x = text_before(end, "H: help", ui::tones().dim);
    }
    if (!app.editor().has_model()) return;
    ui::draw_text({margin, end.y}, status_within(app.workspace().status(), end.x - margin), ui::tones().dim, {0, 0.5F});
}

}  // namespace cleave
