#pragma once

#include <locale>
#include <sstream>
#include <string>

namespace cleave {

// Joins text and numbers into an error message, for code that must not depend on fmt.
std::string message_of(const auto&... parts) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    (text << ... << parts);
    return text.str();
}

}  // namespace cleave
