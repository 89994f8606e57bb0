#include "settings/json_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cleave/support/error.hpp"
#include "writers/output_file.hpp"

namespace cleave {
namespace {

// Our files nest three levels deep. The limit is needed because copying a deeply nested value would overflow the stack.
constexpr int kDeepestJson = 16;

bool nests_within(const nlohmann::json& value, int depth) {
    const auto fits = [&](const nlohmann::json& child) { return nests_within(child, depth - 1); };
    return !value.is_structured() || (depth > 0 && std::all_of(value.begin(), value.end(), fits));
}

Json parse_shallow_json(std::string_view text) {
    try {
        // An ordered object copies its values as it grows, so the depth is checked on the unordered kind first. The
        // parser's own callback could do it in one pass, but takes quadratic time over an array of objects.
        if (!nests_within(nlohmann::json::parse(text, nullptr, true, true), kDeepestJson))
            throw Error("it is damaged: it nests too deeply");
        return Json::parse(text, nullptr, true, true);
    } catch (const Json::parse_error& error) {
        const std::string_view read = text.substr(0, error.byte > 0 ? error.byte - 1 : 0);
        throw Error(fmt::format("line {}: it is damaged, cut short or not JSON", std::ranges::count(read, '\n') + 1));
    } catch (const Json::exception&) {
        throw Error("it is damaged: a number is too large");
    }
}

}  // namespace

Json new_json_file(JsonFormat format) { return {{"format", format.name}, {"version", format.version}}; }

void refuse_newer_version(double version, int newest) {
    if (version <= newest) return;
    throw Error(fmt::format("it is version {}, from a newer cleave; this one reads up to version {}", version, newest));
}

Json parse_json_file(JsonFormat format, std::string_view text) {
    if (text.empty()) throw Error("the file is empty");
    Json json = parse_shallow_json(text);
    if (!json.is_object() || json["format"] != Json(format.name)) {
        throw Error(fmt::format("it is not a {} file", format.name));
    }
    const Json& version = json["version"];
    if (!version.is_number() || version < 1) throw Error("it has no valid \"version\"");
    refuse_newer_version(version.get<double>(), format.version);
    return json;
}

bool has_format(JsonFormat format, std::string_view text) try {
    parse_json_file(format, text);
    return true;
} catch (const Error&) {
    return false;
}

bool claims_format(JsonFormat format, std::string_view text) {
    // The format comes first in what cleave writes.
    constexpr std::size_t kHeadBytes = 64;
    return text.substr(0, kHeadBytes).find(fmt::format("\"{}\"", format.name)) != std::string_view::npos ||
           has_format(format, text);
}

void write_json_file(const std::filesystem::path& path, const Json& json) {
    OutputFile file(path);
    JsonWriter writer([&](std::string_view text) { file.write(text); }, JsonWriter::Layout::line_per_field);
    writer.fields(json);
    writer.finish();
    file.commit();
}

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
