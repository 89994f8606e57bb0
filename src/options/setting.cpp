#include "options/setting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cleave/support/error.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/blanks.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"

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

// Keeps the line breaks, of either convention, and makes the rest safe to show.
std::string printable_lines(std::string_view text) {
    std::string lines;
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        const std::string_view line = text.substr(0, end);
        lines += printable(line.ends_with('\r') ? line.substr(0, end - 1) : line) + '\n';
        text.remove_prefix(end + 1);
    }
    return lines + printable(text);
}

}  // namespace

bool Setting::allows(const Value& value) const {
    if (form == Form::text) return static_cast<double>(value.size()) <= limits.max;
    if (value.empty()) return may_be_auto || form == Form::list;
    const bool fractional = form == Form::number || form == Form::point;
    return fits_form(form, value) && std::ranges::all_of(value, [&](double number) {
               if (number > 0 && number < least_above_zero) return false;
               return number >= limits.min && number <= limits.max && (fractional || number == std::floor(number));
           });
}

std::string Setting::choice_names(std::string_view separator) const {
    std::string names;
    for (const Choice& choice : choices) names.append(names.empty() ? "" : separator).append(choice.name);
    return names;
}

std::string Setting::expected() const {
    if (least_above_zero > 0) return fmt::format("0, or a whole number from {}", least_above_zero);
    const std::string within =
        limits.max >= 1e30 ? fmt::format("from {}", limits.min) : fmt::format("from {} to {}", limits.min, limits.max);
    switch (form) {
        case Form::toggle: return "true or false";
        case Form::choice: return "one of " + choice_names(", ");
        case Form::integer: return "a whole number " + within;
        case Form::number: return "a number " + within;
        case Form::point: return "three finite numbers, x,y,z";
        case Form::size: return "WIDTHxHEIGHT, each " + within;
        case Form::range: return "LOW,HIGH, whole numbers " + within;
        case Form::text: return fmt::format("text of at most {} bytes", limits.max);
        case Form::list: break;
    }
    return "whole numbers " + within + " with commas between, or none";
}

Value Setting::parse(std::string_view typed) const {
    if (form == Form::text) {
        Value bytes = value_of_text(printable_lines(typed));
        if (!allows(bytes)) throw Error(fmt::format("takes {}, not {}", expected(), bytes.size()));
        return bytes;
    }
    const std::string text = lower_case(trimmed(typed));
    if ((may_be_auto && text == "auto") || (form == Form::list && text == "none")) return {};
    Value value = form == Form::choice
                      ? Value{static_cast<double>(std::ranges::find(choices, text, &Choice::name) - choices.begin())}
                      : parse_numbers(text, form == Form::size ? 'x' : ',');
    if (value.empty() || !allows(value)) throw Error(fmt::format("takes {}, not '{}'", expected(), printable(typed)));
    return value;
}

std::string Setting::text(const Value& value) const {
    if (form == Form::text) return text_of_value(value);
    if (value.empty()) return form == Form::list ? "none" : "auto";
    if (form == Form::toggle) return value[0] != 0 ? "on" : "off";
    if (form == Form::choice) return std::string(choices[static_cast<std::size_t>(value[0])].name);
    return fmt::format("{}", fmt::join(value, form == Form::size ? "x" : ","));
}

Value value_of_text(std::string_view text) {
    Value value(text.size());
    std::ranges::transform(text, value.begin(), [](char byte) { return static_cast<unsigned char>(byte); });
    return value;
}

std::string text_of_value(const Value& value) {
    std::string text(value.size(), 0);
    std::ranges::transform(value, text.begin(), [](double byte) { return static_cast<char>(static_cast<int>(byte)); });
    return text;
}

Value parse_numbers(std::string_view text, char separator) {
    Value numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        const std::optional<double> number = parse_number(trimmed(text.substr(start, end - start)));
        if (!number || !std::isfinite(*number)) return {};
        numbers.push_back(*number);
        start = end + 1;
    }
    return numbers;
}

}  // namespace cleave
