// The description of one setting, from which its flag, widget, view-file key and help are generated.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace cleave {

// Holds any setting's value. A toggle is 0 or 1, a choice is its index, and a text is its bytes of UTF-8. Empty means
// "auto", or an empty list or text.
using Value = std::vector<double>;

enum class Form : std::uint8_t { toggle, choice, integer, number, point, size, range, list, text };

// A setting whose unit is not `none` is specific to one model, and is reset when another is opened.
enum class Unit : std::uint8_t { none, triangle_id, model_length };

// Settings that the help lists under one heading.
struct Group {
    std::string_view title;

    bool operator==(const Group&) const = default;
};

// The allowed range of each number in a value.
struct Limits {
    double min = 0;
    double max = 0;
    double slider_max = 0;  // the end of the slider, if that is less than `max`
};

struct Choice {
    std::string_view name;   // after the flag, and in a view file
    std::string_view label;  // in the viewer
    std::string_view help;
};

struct Setting {
    std::string_view name;   // the flag without its dashes, and the key in a view file
    std::string_view label;  // beside the widget
    std::string_view help;   // one plain sentence
    Group group;
    Form form = Form::toggle;
    Limits limits;
    std::vector<Choice> choices;
    bool may_be_auto = false;
    // The text that a slider shows instead of 0, where 0 has a special meaning.
    std::string_view zero_label;
    // If it is set, the numbers between 0 and this are not allowed.
    double least_above_zero = 0;
    // The unit that a slider shows after its number, such as "%" or " MB".
    std::string_view suffix;
    Unit unit = Unit::none;

    std::function<Value()> get;
    std::function<void(const Value&)> set;  // takes only a value that allows() accepts
    // If set, the viewer shows the setting only while this is true.
    std::function<bool()> applies;

    bool allows(const Value& value) const;
    std::string choice_names(std::string_view separator) const;
    // Describes the allowed values, for an error message such as "takes a number from 0 to 1".
    std::string expected() const;

    // Parses a value as typed on the command line, in any letter case. Throws Error with the cause; the caller adds the
    // name of the flag or file.
    Value parse(std::string_view typed) const;
    std::string text(const Value& value) const;
};

Value value_of_text(std::string_view text);
std::string text_of_value(const Value& value);

// Parses numbers with a separator between them. Returns an empty value if any of them is not a finite number.
Value parse_numbers(std::string_view text, char separator = ',');

}  // namespace cleave
