// What the viewer remembers between runs. The commands ignore it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "settings/settings.hpp"

namespace cleave {

struct Preferences {
    Theme theme = Theme::dark;
    double ui_scale = 1;
    double fly_speed = 1;
    std::vector<std::string> recent;  // absolute paths, latest first

    void remember(const std::filesystem::path& file);

    bool operator==(const Preferences&) const = default;
};

// Limits the interface's scale to the range that the viewer supports.
double clamped_ui_scale(double scale);

// Returns a path in the user's configuration folder, or an empty path if there is no such folder.
std::filesystem::path preferences_path();

// Reading returns the defaults if the file does not exist. Both functions throw an Error that names the file and the
// cause.
Preferences read_preferences(const std::filesystem::path& path);
void write_preferences(const std::filesystem::path& path, const Preferences& preferences);

// The user's own file, which is read at once, and written whenever the preferences change.
class PreferencesFile {
public:
    PreferencesFile();

    const Preferences& stored() const { return stored_; }
    // Says why the file could not be read, if it could not. It is then left alone.
    const std::string& problem() const { return problem_; }
    // Throws Error if the file cannot be written, and does not try again.
    void store(const Preferences& preferences);

private:
    std::filesystem::path path_ = preferences_path();
    Preferences stored_;
    std::string problem_;
};

}  // namespace cleave
