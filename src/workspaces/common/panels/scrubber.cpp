#include "workspaces/common/panels/scrubber.hpp"

#include <algorithm>

#include "ui/slider.hpp"
#include "ui/widgets.hpp"

namespace cleave {

namespace {

void step_and_play_buttons(PanelHost& host, bool at_start) {
    if (ui::button("Back", "Goes one step back, as the left arrow does.", 1.0F / 3,
                   {!at_start, "This is the first step."}))
        host.step(-1);
    play_button(host);
    if (ui::button("Step", "Goes one step forward, as the right arrow does.")) host.step(1);
}

}  // namespace

void play_button(PanelHost& host) {
    if (ui::button(host.playing() ? "Pause###play" : "Play###play", "Plays or pauses, as Space does.", 0.5F))
        host.toggle_playing();
}

void Scrubber::controls(PanelHost& host, std::uint32_t total) {
    double value = std::min(position_.value_or(total), total);
    // The position after the last step means "all", which turns playback off.
    if (!position_) value = total + 1;
    if (ui::slider(setting_.label, value,
                   {0, past_end_ == PastEnd::off ? total + 1.0 : std::max<double>(total, 1), true}, setting_.help,
                   position_ ? "" : "all")) {
        setting_.set(value > total && past_end_ == PastEnd::off ? Value{} : Value{value});
        host.set_playing(false);
    }
    step_and_play_buttons(host, position_ == 0U);
}

void Scrubber::start(std::uint32_t total) {
    if (position_.value_or(total) >= total) position_ = 0;
    part_ = 0;
}

bool Scrubber::play(double seconds, std::uint32_t total, std::uint32_t slow_from) {
    constexpr double kSlowest = 1.5;
    constexpr double kSecondsAtFullSpeed = 8;
    if (!position_) return false;
    const std::uint32_t at = *position_;
    const double fastest = at >= slow_from ? kSlowest : std::max(kSlowest, total / kSecondsAtFullSpeed);
    part_ += seconds * std::clamp(at * 0.8 + (slow_from < total ? fastest / 20 : 0), kSlowest, fastest);
    const auto steps = static_cast<std::uint32_t>(part_);
    part_ -= steps;
    position_ = at < slow_from ? std::min(at + steps, slow_from) : at + steps;
    return keep_within(total);
}

void Scrubber::step(int steps, std::uint32_t total) {
    // From "all", stepping forward starts at the beginning, and stepping back starts at the end.
    const std::int64_t from = position_ ? std::min(*position_, total) : steps > 0 ? 0 : total + 1;
    position_ = static_cast<std::uint32_t>(std::max<std::int64_t>(from + steps, 0));
    keep_within(total);
}

bool Scrubber::keep_within(std::uint32_t total) {
    if (position_ <= total) return true;
    position_ = past_end_ == PastEnd::stays ? std::optional(total) : std::nullopt;
    return false;
}

}  // namespace cleave
