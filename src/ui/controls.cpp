#include "ui/controls.hpp"

#include "ui/slider.hpp"

namespace cleave::ui {
namespace {

Scale scale_of(const Setting& setting) {
    const Limits& limits = setting.limits;
    const double most = limits.slider_max > 0 ? limits.slider_max : limits.max;
    const bool whole = setting.form == Form::integer;
    // Wide ranges of counts and sizes get a logarithmic scale; angles stay linear.
    const bool logarithmic = whole ? most > 100 : limits.max > 360;
    return {limits.min, most, whole, logarithmic, limits.max, setting.suffix};
}

}  // namespace

bool control(const Setting& setting) {
    if (setting.form == Form::choice) return list_control(setting, setting.choices);
    double value = setting.get().at(0);
    bool changed = false;
    if (setting.form == Form::toggle) {
        bool on = value != 0;
        changed = checkbox(std::string(setting.label), on, setting.help);
        value = on ? 1 : 0;
    } else {
        changed = slider(setting.label, value, scale_of(setting), setting.help,
                         std::string(value == 0 ? setting.zero_label : ""));
        if (value > 0 && value < setting.least_above_zero) value = setting.least_above_zero;
    }
    if (changed) setting.set({value});
    return changed;
}

bool list_control(const Setting& setting, std::span<const Choice> choices) {
    auto chosen = static_cast<int>(setting.get().at(0));
    row_label(setting.label);
    if (!combo(std::string(setting.name).c_str(), choices, chosen, setting.help)) return false;
    setting.set({static_cast<double>(chosen)});
    return true;
}

bool button_row(const Setting& setting, std::string_view label, std::span<const Choice> choices) {
    auto chosen = static_cast<int>(setting.get().at(0));
    row_label(label);
    if (!segments(std::string(setting.name).c_str(), choices, chosen)) return false;
    setting.set({static_cast<double>(chosen)});
    return true;
}

}  // namespace cleave::ui
