#pragma once

#include <cstdint>
#include <optional>

#include "options/setting.hpp"
#include "workspaces/common/panels/panel_host.hpp"

namespace cleave {

// Draws the Play or Pause button, on half of the row's remaining width.
void play_button(PanelHost& host);

// A timeline control that plays or steps through `total` steps. Playback is off while the position is empty.
class Scrubber {
public:
    // Whether a step beyond the last turns playback off.
    enum class PastEnd : std::uint8_t { off, stays };

    // `position` is the field behind `setting`.
    Scrubber(const Setting& setting, std::optional<std::uint32_t>& position, PastEnd past_end = PastEnd::off)
        : setting_(setting), position_(position), past_end_(past_end) {}

    void controls(PanelHost& host, std::uint32_t total);
    void start(std::uint32_t total);
    // Advances playback. It starts slowly, so that the first steps can be followed, and slows down again from step
    // `slow_from`. Returns false at the end.
    bool play(double seconds, std::uint32_t total, std::uint32_t slow_from);
    void step(int steps, std::uint32_t total);

private:
    // Returns false if the position had passed the end.
    bool keep_within(std::uint32_t total);

    const Setting& setting_;
    std::optional<std::uint32_t>& position_;
    PastEnd past_end_;
    double part_ = 0;  // the fraction of the next step that has elapsed
};

}  // namespace cleave
