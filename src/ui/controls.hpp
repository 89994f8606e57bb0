#pragma once

#include <span>

#include "options/setting_table.hpp"
#include "ui/widgets.hpp"

namespace cleave::ui {

// Draws the checkbox, slider or combo box that suits the setting, with its label and tooltip. Returns true if the user
// changed the value.
bool control(const Setting& setting);
// Draws a combo box that offers only `choices`, which must be a prefix of the setting's own.
bool list_control(const Setting& setting, std::span<const Choice> choices);
// Draws a choice as a label and a row of buttons.
bool button_row(const Setting& setting, std::string_view label, std::span<const Choice> choices);
inline bool button_row(const Setting& setting) { return button_row(setting, setting.label, setting.choices); }

}  // namespace cleave::ui
