// What the JSON files that cleave reads back share: a format, a version, and paths.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace cleave {

using Json = nlohmann::ordered_json;

struct JsonFormat {
    std::string_view name;
    int version;
};

Json new_json_file(JsonFormat format);

// An object of that format, in that version or an earlier one. Throws Error with the cause.
Json parse_json_file(JsonFormat format, std::string_view text);

// One field a line, so that it is easy to edit and compare.
std::string json_file_text(const Json& json);

// A string; or, for a path that is not UTF-8 and so cannot be one, an array of its bytes.
Json path_to_json(const std::string& path);
std::string path_from_json(const Json& json);

}  // namespace cleave
