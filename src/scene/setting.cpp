#include "scene/setting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

bool fits_form(Form form, const Value& value) {
    switch (form) {
        case Form::list: return true;
        case Form::point: return value.size() == 3;
        case Form::size: return value.size() == 2;
        case Form::range: return value.size() == 2 && value[0] <= value[1];
        default: return value.size() == 1;
    }
}

std::string_view trimmed_word(std::string_view word) {
    while (word.starts_with(' ')) word.remove_prefix(1);
    while (word.ends_with(' ')) word.remove_suffix(1);
    return word;
}

}  // namespace

bool Setting::allows(const Value& value) const {
    if (value.empty()) return may_be_auto || form == Form::list;
    const bool fractional = form == Form::number || form == Form::point;
    return fits_form(form, value) && std::ranges::all_of(value, [&](double number) {
               return number >= limits.least && number <= limits.most && (fractional || number == std::floor(number));
           });
}

std::string Setting::expected() const {
    const std::string within = limits.most >= 1e9 ? fmt::format("from {}", limits.least)
                                                  : fmt::format("from {} to {}", limits.least, limits.most);
    switch (form) {
        case Form::toggle: return "true or false";
        case Form::choice: return fmt::format("one of {}", fmt::join(choices, ", "));
        case Form::whole: return "a whole number " + within;
        case Form::number: return "a number " + within;
        case Form::point: return "three finite numbers, x,y,z";
        case Form::size: return "WIDTHxHEIGHT, each " + within;
        case Form::range: return "LOW,HIGH, whole numbers " + within;
        case Form::list: break;
    }
    return "whole numbers " + within + " with commas between, or none";
}

Value Setting::parse(std::string_view typed) const {
    std::string text(trimmed_word(typed));
    for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    if ((may_be_auto && text == "auto") || (form == Form::list && text == "none")) return {};
    Value value = form == Form::choice ? Value{static_cast<double>(std::ranges::find(choices, text) - choices.begin())}
                                       : parse_numbers(text, form == Form::size ? 'x' : ',');
    if (value.empty() || !allows(value)) throw Error(fmt::format("takes {}, not '{}'", expected(), printable(typed)));
    return value;
}

std::string Setting::text(const Value& value) const {
    if (value.empty()) return form == Form::list ? "none" : "auto";
    if (form == Form::toggle) return value[0] != 0 ? "on" : "off";
    if (form == Form::choice) return std::string(choices[static_cast<std::size_t>(value[0])]);
    return fmt::format("{}", fmt::join(value, form == Form::size ? "x" : ","));
}

std::string_view title(Topic topic) {
    constexpr std::array kTitles{"General",           "Octree",         "BSP tree",          "Camera",
                                 "Picture",           "Tree workspace", "Culling workspace", "Draw order workspace",
                                 "Impacts workspace", "Fleet workspace"};
    return kTitles[static_cast<std::size_t>(topic)];
}

Value parse_numbers(std::string_view text, char separator) {
    Value numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        const std::optional<double> number = parse_number(trimmed_word(text.substr(start, end - start)));
        if (!number || !std::isfinite(*number)) return {};
        numbers.push_back(*number);
        start = end + 1;
    }
    return numbers;
}

}  // namespace cleave
