// Helpers for text that comes from the user: files, file names and numbers.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cleave {

class Progress;

// Reads a whole text file, drops its byte-order mark and converts UTF-16 to UTF-8. Throws Error, naming the file and
// the cause. If the file is a pipe, this waits for a writer until `progress` is cancelled.
std::string read_text_file(const std::filesystem::path& path, Progress* progress = nullptr);

// Parses all of `word` as a number in any common notation, regardless of the locale. NaN and infinity are accepted.
std::optional<double> parse_number(std::string_view word);

// Undoes the escapes of a URL, such as %20.
std::string percent_decoded(std::string_view url);

// The path's extension in lower case, with the dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace cleave
