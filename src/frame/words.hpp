#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frame/drawing.hpp"

namespace cleave {

// Breaks UTF-8 text into lines that fit `width`, at its spaces and its own line breaks. A word is broken only if it is
// too wide by itself.
std::vector<std::string_view> wrapped(std::string_view text, float width, const TextMetrics& metrics,
                                      bool bold = false);

// Returns the number of bytes in the first character of UTF-8 text, which must not be empty.
std::size_t character_size(std::string_view text);

std::string capitalised(std::string_view text);

}  // namespace cleave
