#pragma once

#include <cstdint>
#include <optional>

namespace cleave {

struct App;

void play_buttons(App& app);

// Steps through `total` things, which is off while `position` is empty.
class Scrubber {
public:
    explicit Scrubber(std::optional<std::uint32_t>& position) : position_(position) {}

    void controls(App& app, std::uint32_t total);
    void start(std::uint32_t total);
    // Slowly at first, so that the early steps can be followed; and again from `slow_from`. False at the end.
    bool play(double seconds, std::uint32_t total, std::uint32_t slow_from);
    void step(int steps, std::uint32_t total);

private:
    std::optional<std::uint32_t>& position_;
    double part_ = 0;  // of the next step
};

}  // namespace cleave
