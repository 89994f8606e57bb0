#include "viewer/preferences.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cleave/platform/browser.hpp"
#include "cleave/platform/user.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"
#include "settings/json_file.hpp"

namespace cleave {
namespace {

constexpr JsonFormat kPreferencesFormat{"cleave-preferences", 1};
constexpr std::size_t kMostRecent = 10;

Preferences preferences_from(const Json& json) try {
    Preferences preferences;
    preferences.theme = json.value("theme", "dark") == "light" ? Theme::light : Theme::dark;
    preferences.ui_scale = clamped_ui_scale(json.value("ui-scale", 1.0));
    preferences.fly_speed = std::clamp(json.value("fly-speed", 1.0), 0.01, 100.0);
    for (const Json& path : json.value("recent", Json::array())) preferences.recent.push_back(path_from_json(path));
    return preferences;
} catch (const Json::exception&) {
    throw Error("a field has the wrong type");
}

}  // namespace

double clamped_ui_scale(double scale) { return std::clamp(scale, 0.5, 4.0); }

void Preferences::remember(const std::filesystem::path& file) {
    const std::string path = std::filesystem::absolute(file).lexically_normal().string();
    std::erase(recent, path);
    recent.insert(recent.begin(), path);
    recent.resize(std::min(recent.size(), kMostRecent));
}

std::filesystem::path preferences_path() {
    const std::filesystem::path folder = configuration_folder();
    return folder.empty() ? folder : folder / "cleave" / "preferences.json";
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
    // If this fails, the write below fails too and reports the cause.
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    write_json_file(path, json);
}

PreferencesFile::PreferencesFile() {
    try {
        stored_ = read_preferences(path_);
    } catch (const Error& error) {
        // The file may belong to a newer release, so it is never overwritten.
        problem_ = std::string(error.what()) + "; preferences are not kept until it is fixed or removed";
        path_.clear();
    }
}

void PreferencesFile::store(const Preferences& preferences) {
    if (path_.empty() || preferences == stored_) return;
    stored_ = preferences;
    try {
        Preferences kept = stored_;
        // A page's files are gone once it closes, so their names must not outlast it.
        if (kInBrowser) kept.recent.clear();
        write_preferences(path_, kept);
    } catch (const Error&) {
        path_.clear();
        throw;
    }
}

}  // namespace cleave
