#pragma once

#include <string>
#include <string_view>

namespace cleave::ui {

struct Scale {
    double min = 0;
    double max = 1;
    bool integer = false;
    bool logarithmic = false;
    double max_typed = 0;     // the largest value that may be typed, if it is beyond the slider's end
    std::string_view suffix;  // the unit after the number, with its space if it needs one
};

// Draws a label, a track and the value, which can be clicked to type a new one. If `shown` is not empty, it is
// displayed in place of the value. Returns true if the value changed.
bool slider(std::string_view label, double& value, const Scale& scale, std::string_view help, std::string shown = {});

// Draws a slider with two knobs, for a range of integers between 0 and `max`.
bool range_slider(std::string_view label, int& low, int& high, int max, std::string_view help);

}  // namespace cleave::ui
