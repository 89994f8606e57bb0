#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "options/binding.hpp"
#include "options/setting.hpp"

namespace cleave {

inline constexpr double kAnyCount = 2e9;
inline constexpr double kAnySeed = 4294967295;

// Settings that are bound to the fields of some struct, which must outlive the table. Each is found by its flag's name.
class SettingTable {
public:
    // The settings that are added next belong to this group.
    void begin_group(Group group) { group_ = group; }

    // These return the new setting so that the caller can adjust it. Adding another invalidates the reference.
    template <class T>
    Setting& add(T& field, std::string_view name, std::string_view label, Limits limits, std::string_view help) {
        Setting& setting = append(name, label, limits, help);
        setting.form = Binding<T>::kForm;
        setting.may_be_auto = requires { field.has_value(); };
        setting.get = [&field] { return Binding<T>::get(field); };
        setting.set = [&field](const Value& value) { field = Binding<T>::from(value); };
        return setting;
    }

    Setting& toggle(bool& field, std::string_view name, std::string_view label, std::string_view help) {
        return add(field, name, label, {0, 1}, help);
    }

    // The choices are in the order of the field's enum.
    template <class T>
    Setting& choice(T& field, std::string_view name, std::string_view label, std::vector<Choice> choices,
                    std::string_view help) {
        Setting& setting = add(field, name, label, {}, help);
        return with_choices(setting, std::move(choices));
    }

    // For a field that points to one row of a table. A row has a name, a title and a sentence of help.
    template <class Row>
    Setting& row_choice(const Row*& field, std::string_view name, std::string_view label,
                        std::span<const Row* const> rows, std::string_view help) {
        Setting& setting = append(name, label, {}, help);
        setting.form = Form::choice;
        setting.get = [&field, rows] {
            return Value{static_cast<double>(std::ranges::find(rows, field) - rows.begin())};
        };
        setting.set = [&field, rows](const Value& value) { field = rows[static_cast<std::size_t>(value[0])]; };
        std::vector<Choice> choices;
        choices.reserve(rows.size());
        for (const Row* row : rows) choices.push_back({row->name, row->title, row->help});
        return with_choices(setting, std::move(choices));
    }

    // Returns null if no setting has that name.
    const Setting* find(std::string_view name) const;
    // For names that are hard-coded in the program. Throws std::logic_error if there is no such setting.
    const Setting& at(std::string_view name) const;

    auto begin() const { return settings_.begin(); }
    auto end() const { return settings_.end(); }

private:
    Setting& append(std::string_view name, std::string_view label, Limits limits, std::string_view help);
    static Setting& with_choices(Setting& setting, std::vector<Choice> choices);

    std::vector<Setting> settings_;
    Group group_;
};

}  // namespace cleave
