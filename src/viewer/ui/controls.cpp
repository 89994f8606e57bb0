#include "viewer/ui/controls.hpp"

#include <algorithm>
#include <stdexcept>

#include "viewer/ui/slider.hpp"

namespace cleave::ui {
namespace {

Scale scale_of(const Setting& setting) {
    const Limits& limits = setting.limits;
    const double most = limits.slider_most > 0 ? limits.slider_most : limits.most;
    const bool whole = setting.form == Form::whole;
    // Counts and sizes are felt in ratios, and angles are not.
    const bool logarithmic = whole ? most > 100 : limits.most > 360;
    return {limits.least, most, whole, logarithmic, limits.most};
}

}  // namespace

const Setting& Controls::setting_at(const void* field) const {
    const auto found = std::ranges::find(table_, field, &Setting::field);
    if (found == table_.end()) throw std::logic_error("a control's field is not in the settings table");
    return *found;
}

bool Controls::control(const Setting& setting, std::span<const Choice> choices) {
    double value = setting.get().at(0);
    bool changed = false;
    if (setting.form == Form::toggle) {
        bool on = value != 0;
        changed = checkbox(std::string(setting.label), on, setting.help);
        value = on ? 1 : 0;
    } else if (setting.form == Form::choice) {
        std::vector<Choice> plain;
        plain.reserve(setting.choices.size());
        for (const std::string_view choice : setting.choices) plain.push_back({choice});
        auto chosen = static_cast<int>(value);
        row_label(setting.label);
        changed = combo(std::string(setting.name).c_str(), choices.empty() ? plain : choices, chosen, setting.help);
        value = chosen;
    } else {
        changed = slider(setting.label, value, scale_of(setting), setting.help);
    }
    if (changed) setting.set({value});
    return changed;
}

bool Controls::segmented(const Setting& setting, std::span<const Choice> choices) {
    auto chosen = static_cast<int>(setting.get().at(0));
    if (!ui::segments(std::string(setting.name).c_str(), choices, chosen)) return false;
    setting.set({static_cast<double>(chosen)});
    return true;
}

}  // namespace cleave::ui
