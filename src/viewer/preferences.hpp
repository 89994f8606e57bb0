// What the viewer remembers between runs. The commands ignore it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/settings.hpp"

namespace cleave {

struct Preferences {
    Theme theme = Theme::dark;
    double ui_scale = 1;
    double fly_speed = 1;
    std::vector<std::string> recent;  // absolute paths, latest first

    void remember(const std::filesystem::path& file);

    bool operator==(const Preferences&) const = default;
};

// Under $XDG_CONFIG_HOME; empty if the user has no home.
std::filesystem::path preferences_path();

// The defaults if there is no such file. Both throw Error, naming the file and the cause.
Preferences read_preferences(const std::filesystem::path& path);
void write_preferences(const std::filesystem::path& path, const Preferences& preferences);

}  // namespace cleave
