// Helpers for the JSON files that cleave reads back. Each has a format name and a version, and may hold paths.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "report/json_writer.hpp"

namespace cleave {

struct JsonFormat {
    std::string_view name;
    int version;
};

Json new_json_file(JsonFormat format);

// Throws Error if a stored version is above the newest that can be read.
void refuse_newer_version(double version, int newest);

// Parses an object of that format, in that version or an earlier one. Throws Error with the cause.
Json parse_json_file(JsonFormat format, std::string_view text);

// Returns whether parse_json_file() would accept the text.
bool has_format(JsonFormat format, std::string_view text);

// Returns whether the text says that it is of this format, even if it is damaged further on or of a later version.
bool claims_format(JsonFormat format, std::string_view text);

// Throws Error, naming the file and the cause.
void write_json_file(const std::filesystem::path& path, const Json& json);

// A path is stored as a string or, if it is not valid UTF-8, as an array of its bytes.
Json path_to_json(const std::string& path);
std::string path_from_json(const Json& json);

}  // namespace cleave
