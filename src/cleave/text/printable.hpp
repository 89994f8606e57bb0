// Makes text from a file or a user safe to show in a message.
#pragma once

#include <string>
#include <string_view>

namespace cleave {

// Returns one line of valid UTF-8 that is safe for a terminal. Bytes that are not valid UTF-8 are read as Windows-1252,
// and control characters are replaced.
std::string printable(std::string_view text);

// Returns printable(text), truncated to about `max_bytes` and then ending in "...".
std::string shortened(std::string_view text, std::size_t max_bytes);
// Quotes a word from a file for use in a message.
std::string in_quotes(std::string_view word);

}  // namespace cleave
