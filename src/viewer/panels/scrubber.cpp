#include "viewer/panels/scrubber.hpp"

#include <algorithm>

#include "viewer/app.hpp"
#include "viewer/commands.hpp"
#include "viewer/ui/slider.hpp"

namespace cleave {

void play_buttons(App& app) {
    if (ui::button("Back", "Goes one step back, as the left arrow does.", 1.0F / 3)) step_by(app, -1);
    if (ui::button(app.playing ? "Pause###play" : "Play###play", "Plays or pauses, as Space does.", 0.5F))
        toggle_playing(app);
    if (ui::button("Step", "Goes one step on, as the right arrow does.")) step_by(app, 1);
}

void Scrubber::controls(App& app, std::uint32_t total) {
    const Setting& setting = app.control.setting_at(&position_);
    double value = std::min(position_.value_or(total), total);
    // One notch beyond the last step turns it off.
    if (!position_) value = total + 1;
    if (ui::slider(setting.label, value, {0, total + 1.0, true}, setting.help, position_ ? "" : "all")) {
        setting.set(value > total ? Value{} : Value{value});
        app.playing = false;
    }
    play_buttons(app);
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
    if (*position_ > total) position_.reset();
    return position_.has_value();
}

void Scrubber::step(int steps, std::uint32_t total) {
    // From "all", a step on starts at the beginning, and a step back at the end.
    const std::int64_t from = position_ ? std::min(*position_, total) : steps > 0 ? 0 : total + 1;
    position_ = static_cast<std::uint32_t>(std::max<std::int64_t>(from + steps, 0));
    if (*position_ > total) position_.reset();
}

}  // namespace cleave
