#include "ui/tooltips.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <exception>
#include <limits>

#include "ui/widgets.hpp"

namespace cleave::ui {
namespace {

constexpr double kTipDelaySeconds = 0.45;
constexpr double kNever = std::numeric_limits<double>::infinity();

// Times come from GLFW's clock, because ImGui's stops while no frame is drawn.
struct TipTimer {
    Vec mouse{0};
    double shows_at = kNever;
    double frame_due_at = kNever;
};
TipTimer tip_timer;

// Why the widgets that are being drawn are disabled; empty while they are not.
std::string_view disabled_reason;

}  // namespace

// ImGui 1.92 cannot recover from an exception within BeginDisabled(false): it leaves the whole interface transparent.
OnlyIf::OnlyIf(Enabled enabled) : outer_reason_(disabled_reason), disables_(!enabled.when) {
    if (!disables_) return;
    if (disabled_reason.empty()) disabled_reason = enabled.otherwise;
    ImGui::BeginDisabled();
}

OnlyIf::~OnlyIf() {
    disabled_reason = outer_reason_;
    if (disables_ && std::uncaught_exceptions() == 0) ImGui::EndDisabled();
}

void tooltip(std::string_view help) {
    if ((help.empty() && disabled_reason.empty()) || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
    // Whoever clicks a disabled control wants the reason at once.
    if (!disabled_reason.empty() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) tip_timer.shows_at = 0;
    if (glfwGetTime() >= tip_timer.shows_at) return instant_tooltip(help);
    tip_timer.frame_due_at = tip_timer.shows_at;
}

void begin_tooltips() {
    const Vec mouse = vec(ImGui::GetIO().MousePos);
    if (std::exchange(tip_timer.mouse, mouse) != mouse) tip_timer.shows_at = glfwGetTime() + kTipDelaySeconds;
    // A click hides the tooltip.
    if (ImGui::IsAnyMouseDown()) hide_tooltips();
    tip_timer.frame_due_at = kNever;
}

void hide_tooltips() { tip_timer.shows_at = kNever; }

double seconds_until_tooltip() { return std::max(tip_timer.frame_due_at - glfwGetTime(), 0.0); }

void instant_tooltip(std::string_view words) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(em() * 0.6F, em() * 0.4F));
    ImGui::BeginTooltip();
    // ImGui only measures a new tooltip in its first frame, and shows it in the next.
    if (ImGui::IsWindowAppearing()) tip_timer.frame_due_at = 0;
    const float width = em() * 21.5F;
    if (!disabled_reason.empty()) text(broken_into_lines(disabled_reason, width), tones().warning);
    if (!words.empty()) text(broken_into_lines(words, width));
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

}  // namespace cleave::ui
