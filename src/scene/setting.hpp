// One setting, as flags, widgets, view files and the reference page see it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace cleave {

// Any setting's value: a toggle is 0 or 1, a choice its index. Empty means "auto", or a list of nothing.
using Value = std::vector<double>;

enum class Form : std::uint8_t { toggle, choice, whole, number, point, size, range, list };

enum class Topic : std::uint8_t { general, octree, bsp, camera, picture, tree, culling, draw_order, impacts, fleet };

// For each number of a value.
struct Limits {
    double least = 0;
    double most = 0;
    double slider_most = 0;  // where a slider ends, if sooner
};

struct Setting {
    std::string_view name;   // the flag without its dashes, and the key in a view file
    std::string_view label;  // beside the widget
    std::string_view help;   // one plain sentence
    Topic topic = Topic::general;
    Form form = Form::toggle;
    Limits limits;
    std::vector<std::string_view> choices;
    bool may_be_auto = false;

    const void* field = nullptr;
    std::function<Value()> get;
    std::function<void(const Value&)> set;  // of a value that allows() accepts

    bool allows(const Value& value) const;
    // Completes "it takes ...".
    std::string expected() const;

    // As on the command line, in any letter case. Throws Error with the cause, for the caller to say where.
    Value parse(std::string_view typed) const;
    std::string text(const Value& value) const;
};

std::string_view title(Topic topic);

// Numbers with commas between; nothing if any is not a finite number.
Value parse_numbers(std::string_view text, char separator = ',');

}  // namespace cleave
