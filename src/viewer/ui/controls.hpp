#pragma once

#include <initializer_list>
#include <vector>

#include "scene/setting_table.hpp"
#include "viewer/ui/widgets.hpp"

namespace cleave::ui {

// Widgets for the fields of one Settings, with the labels, ranges and tooltips of the settings table.
class Controls {
public:
    explicit Controls(Settings& settings) : table_(setting_table(settings)) {}

    // A checkbox, a slider or a list, as suits the field. `choices` words a list's entries for people.
    template <class T>
    bool operator()(T& field, std::initializer_list<Choice> choices = {}) const {
        return control(setting_at(&field), choices);
    }

    // A row of buttons, with no label.
    template <class T>
    bool segments(T& field, std::initializer_list<Choice> choices) const {
        return segmented(setting_at(&field), choices);
    }

    const Setting& setting_at(const void* field) const;

private:
    static bool control(const Setting& setting, std::span<const Choice> choices);
    static bool segmented(const Setting& setting, std::span<const Choice> choices);

    std::vector<Setting> table_;
};

}  // namespace cleave::ui
