#include "settings/view_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"
#include "settings/all_settings.hpp"
#include "settings/examples.hpp"
#include "settings/json_file.hpp"
#include "writers/output_file.hpp"

namespace cleave {
namespace {

namespace fs = std::filesystem;

constexpr JsonFormat kViewFormat{"cleave-view", 1};

Json json_of(const Setting& setting) {
    Value value = setting.get();
    if (value.empty() && setting.may_be_auto) return nullptr;
    switch (setting.form) {
        case Form::toggle: return value[0] != 0;
        case Form::text:
        case Form::choice: return setting.text(value);
        case Form::integer: return static_cast<std::int64_t>(value[0]);
        case Form::number: return value[0];
        case Form::point: return value;
        default: return std::vector<std::int64_t>(value.begin(), value.end());
    }
}

// Also accepts a string in the form that the command line takes.
Value value_from_json(const Setting& setting, const Json& json) {
    if (json.is_string() && setting.form != Form::toggle) return setting.parse(json.get<std::string>());
    std::optional<Value> value;
    if (setting.form == Form::toggle) {
        if (json.is_boolean()) value = Value{json.get<bool>() ? 1.0 : 0.0};
    } else if (json.is_null()) {
        value = Value{};
    } else if (setting.form != Form::choice && setting.form != Form::text) {
        if (json.is_number()) value = Value{json.get<double>()};
        if (json.is_array() && std::all_of(json.begin(), json.end(), [](const Json& n) { return n.is_number(); })) {
            value = json.get<Value>();
        }
    }
    if (!value || !setting.allows(*value)) throw Error("takes " + setting.expected());
    return *value;
}

Settings settings_from_json(const Json& json) {
    if (!json.is_object()) throw Error("\"settings\" is not an object");
    Settings settings;
    const SettingTable table = all_settings(settings);
    for (const auto& [name, value] : json.items()) {
        const Setting* setting = table.find(name);
        if (setting == nullptr) throw Error(fmt::format("there is no setting \"{}\"", printable(name)));
        try {
            setting->set(value_from_json(*setting, value));
        } catch (const Error& error) {
            throw Error(fmt::format("\"{}\" {}", name, error.what()));
        }
    }
    if (const auto cause = contradiction(settings)) throw Error(*cause);
    return settings;
}

// Resolves symbolic links, because the system resolves ".." from the real folder.
fs::path real_folder_of(const fs::path& file) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(file).parent_path(), ignored);
}

std::string model_from_json(const Json& json, const fs::path& view_path) {
    if (!json.is_string() && !json.is_array()) throw Error("\"model\" does not name a file");
    std::string model = path_from_json(json);
    if (model.empty() || is_example(model)) return model;
    // The folder is absolute, so MinGW puts its drive before a name such as //server/share/model.obj, and a view file
    // cannot make Windows call another computer.
    const fs::path folder = real_folder_of(view_path);
    std::error_code ignored;
    if (!fs::exists(folder / model, ignored)) std::ranges::replace(model, '\\', '/');
    return (folder / model).lexically_normal().string();
}

}  // namespace

bool is_view_file(const fs::path& path) { return extension_of(path) == ".json"; }

bool looks_like_view(std::string_view text) { return claims_format(kViewFormat, text); }

View parse_view(const fs::path& path, std::string_view text) {
    try {
        const Json json = parse_json_file(kViewFormat, text);
        if (!json.contains("settings")) throw Error("it has no \"settings\"");
        return {json.contains("model") ? model_from_json(json["model"], path) : "",
                settings_from_json(json["settings"])};
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", printable(path.string()), error.what()));
    }
}

View read_view(const fs::path& path, Progress* progress) { return parse_view(path, read_text_file(path, progress)); }

void check_view_target(const fs::path& path) {
    // No view file comes near this size, so a larger file is rejected without being read.
    constexpr std::uintmax_t kLargestView = std::uintmax_t{64} << 20;
    std::error_code ignored;
    const std::uintmax_t size = OutputFile::would_replace(path) ? fs::file_size(path, ignored) : 0;
    if (size == 0 || (size <= kLargestView && has_format(kViewFormat, read_text_file(path)))) return;
    throw Error(fmt::format("{}: it is not a view file, and a view replaces only a view; choose another name",
                            printable(path.string())));
}

void write_view(const fs::path& path, const View& view) {
    check_view_target(path);
    std::string model = view.model;
    if (!is_example(model)) {
        model = (real_folder_of(model) / fs::path(model).filename())
                    .lexically_proximate(real_folder_of(path))
                    .generic_string();
    }
    Json json = new_json_file(kViewFormat);
    json["model"] = path_to_json(model);
    Settings settings = view.settings;
    for (const Setting& setting : all_settings(settings))
        json["settings"][std::string(setting.name)] = json_of(setting);
    write_json_file(path, json);
}

void require_model(const fs::path& path, const View& view) {
    const std::string name = printable(path.string());
    if (view.model.empty()) throw Error(name + ": it names no model");
    std::error_code ignored;
    if (!is_example(view.model) && !fs::exists(view.model, ignored)) {
        throw Error(fmt::format("{}: its model {} is not found", name, printable(view.model)));
    }
}

Json tree_settings_json(Settings settings) {
    Json json = Json::object();
    for (const Setting& setting : all_settings(settings)) {
        const bool wanted = setting.group == kGeneralGroup || setting.group == settings.tree->group;
        // The thread count would make equal trees differ.
        if (wanted && setting.name != "threads") json[std::string(setting.name)] = json_of(setting);
    }
    return json;
}

}  // namespace cleave
