#include "viewer/preferences.hpp"

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"
#include "export/output_file.hpp"
#include "scene/json_file.hpp"

namespace cleave {
namespace {

constexpr JsonFormat kPreferencesFormat{"cleave-preferences", 1};
constexpr std::size_t kMostRecent = 10;

Preferences preferences_from(const Json& json) try {
    Preferences preferences;
    preferences.theme = json.value("theme", "dark") == "light" ? Theme::light : Theme::dark;
    preferences.ui_scale = std::clamp(json.value("ui-scale", 1.0), 0.5, 4.0);
    preferences.fly_speed = std::clamp(json.value("fly-speed", 1.0), 0.01, 100.0);
    for (const Json& path : json.value("recent", Json::array())) preferences.recent.push_back(path_from_json(path));
    return preferences;
} catch (const Json::exception&) {
    throw Error("a field has the wrong type");
}

}  // namespace

void Preferences::remember(const std::filesystem::path& file) {
    const std::string path = std::filesystem::absolute(file).lexically_normal().string();
    std::erase(recent, path);
    recent.insert(recent.begin(), path);
    recent.resize(std::min(recent.size(), kMostRecent));
}

std::filesystem::path preferences_path() {
    for (const auto& [variable, below] : {std::pair{"XDG_CONFIG_HOME", ""}, {"HOME", ".config"}, {"APPDATA", ""}}) {
        const char* folder = std::getenv(variable);
        if (folder != nullptr && std::filesystem::path(folder).is_absolute()) {
            return std::filesystem::path(folder) / below / "cleave" / "preferences.json";
        }
    }
    return {};
}

Preferences read_preferences(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) return {};
    const std::string text = read_text_file(path);
    try {
        return preferences_from(parse_json_file(kPreferencesFormat, text));
    } catch (const Error& error) {
        throw Error(printable(path.string()) + ": " + error.what());
    }
}

void write_preferences(const std::filesystem::path& path, const Preferences& preferences) {
    Json json = new_json_file(kPreferencesFormat);
    json["theme"] = preferences.theme == Theme::light ? "light" : "dark";
    json["ui-scale"] = preferences.ui_scale;
    json["fly-speed"] = preferences.fly_speed;
    json["recent"] = Json::array();
    for (const std::string& file : preferences.recent) json["recent"].push_back(path_to_json(file));
    // If this fails, so does the writing, which says why.
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    write_file(path, json_file_text(json));
}

}  // namespace cleave
