#include "scene/json_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cleave/support/error.hpp"

namespace cleave {
namespace {

// Our files nest three deep. Copying a deeply nested value would overflow the stack.
constexpr int kDeepestJson = 16;

std::string json_fields_text(const Json& object, const std::string& indent) {
    std::string text = "{";
    for (const auto& [key, value] : object.items()) {
        text += fmt::format("{}\n{}  {}: {}", text.size() > 1 ? "," : "", indent, Json(key).dump(),
                            value.is_object() ? json_fields_text(value, indent + "  ") : value.dump());
    }
    return text + "\n" + indent + "}";
}

Json parse_shallow_json(std::string_view text) {
    const auto guard = [](int depth, Json::parse_event_t, Json&) {
        if (depth > kDeepestJson) throw Error("it is damaged: it nests too deeply");
        return true;
    };
    try {
        return Json::parse(text, guard, true, true);
    } catch (const Json::parse_error& error) {
        const std::string_view read = text.substr(0, error.byte > 0 ? error.byte - 1 : 0);
        throw Error(fmt::format("line {}: it is damaged, cut short or not JSON", std::ranges::count(read, '\n') + 1));
    } catch (const Json::exception&) {
        throw Error("it is damaged: a number is too large");
    }
}

}  // namespace

Json new_json_file(JsonFormat format) { return {{"format", format.name}, {"version", format.version}}; }

Json parse_json_file(JsonFormat format, std::string_view text) {
    if (text.empty()) throw Error("the file is empty");
    Json json = parse_shallow_json(text);
    if (!json.is_object() || json["format"] != Json(format.name)) {
        throw Error(fmt::format("it is not a {} file", format.name));
    }
    const Json& version = json["version"];
    if (!version.is_number() || version < 1) throw Error("it has no valid \"version\"");
    if (version > format.version) {
        throw Error(fmt::format("it is version {}, from a newer cleave; this one reads up to version {}",
                                version.dump(), format.version));
    }
    return json;
}

std::string json_file_text(const Json& json) { return json_fields_text(json, "") + "\n"; }

Json path_to_json(const std::string& path) {
    try {
        static_cast<void>(Json(path).dump());
        return path;
    } catch (const Json::type_error&) {
        return std::vector<unsigned char>(path.begin(), path.end());
    }
}

std::string path_from_json(const Json& json) {
    if (json.is_string()) return json.get<std::string>();
    std::string path;
    for (const Json& byte : json) {
        if (!byte.is_number_unsigned() || byte > 255) throw Error("a path is damaged");
        path += static_cast<char>(byte.get<unsigned>());
    }
    return path;
}

}  // namespace cleave
