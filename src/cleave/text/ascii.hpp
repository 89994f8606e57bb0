// These handle ASCII only, and ignore the locale.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace cleave {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = lower_case(c);
    return lower;
}

// Compares without regard to letter case. `keyword` must be in lower case.
constexpr bool is_keyword(std::string_view word, std::string_view keyword) {
    return word.size() == keyword.size() &&
           std::equal(word.begin(), word.end(), keyword.begin(), [](char a, char b) { return lower_case(a) == b; });
}

}  // namespace cleave
