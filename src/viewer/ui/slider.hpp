#pragma once

#include <string>
#include <string_view>

namespace cleave::ui {

struct Scale {
    double least = 0;
    double most = 1;
    bool whole = false;
    bool logarithmic = false;
    double most_typed = 0;  // what may be typed beyond the slider's end
};

// A label, a track, and the number, which can be clicked to type another. `shown` stands for the number if given.
bool slider(std::string_view label, double& value, const Scale& scale, std::string_view help, std::string shown = {});

// Two knobs on one track, for whole numbers from 0.
bool range_slider(std::string_view label, int& low, int& high, int most, std::string_view help);

}  // namespace cleave::ui
