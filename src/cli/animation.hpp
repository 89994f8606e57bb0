// The frames that `render` makes for --sweep and --path.
#pragma once

#include <filesystem>
#include <string_view>

#include "camera/camera_path.hpp"
#include "options/setting.hpp"
#include "settings/settings.hpp"

namespace cleave {

// Even steps of one numeric setting.
struct Sweep {
    std::string_view name;
    std::vector<Value> values;  // the setting allows each of them
};

// Parses SETTING=FROM:TO:COUNT. Throws Error with the cause; the caller adds the flag's name.
Sweep parse_sweep(std::string_view text);

class Animation {
public:
    // At least one of the sweep and the path is given. Throws UsageError if they disagree, or if the settings of any
    // frame contradict one another.
    Animation(Settings settings, std::optional<Sweep> sweep, Shared<CameraPath> path);

    std::size_t frame_count() const { return sweep_ ? sweep_->values.size() : path_->size(); }
    Settings settings_at(std::size_t frame) const;

private:
    Settings settings_;
    std::optional<Sweep> sweep_;
    Shared<CameraPath> path_;
};

// Turns "a.png" into "a-000.png". All `count` names have the same number of digits, so that they sort in order.
std::filesystem::path frame_file_name(const std::filesystem::path& output, std::size_t frame, std::size_t count);

}  // namespace cleave
