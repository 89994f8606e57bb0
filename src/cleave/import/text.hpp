// Text from outside: files, file names and numbers.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cleave {

// A whole text file, without its byte-order mark; UTF-16 becomes UTF-8. Throws Error, naming the file and the cause.
std::string read_text_file(const std::filesystem::path& path);

// Valid UTF-8 on one line, safe for a terminal: other encodings are converted, control characters replaced.
std::string printable(std::string_view text);

// The whole of `word` as a number in any usual spelling, whatever the locale. NaN and infinity are numbers here.
std::optional<double> parse_number(std::string_view word);

// The path's extension in lower case, with the dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace cleave
