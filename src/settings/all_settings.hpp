// The table of every setting. Flags, widgets, tooltips, view files, the copied command and the help all come from it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "options/setting_table.hpp"
#include "settings/settings.hpp"
#include "settings/workspaces.hpp"

namespace cleave {

// Each kind of tree has a group too, in its TreeType.
inline constexpr Group kGeneralGroup{"General"};
inline constexpr Group kCameraGroup{"Camera"};
inline constexpr Group kPictureGroup{"Picture"};
inline constexpr Group kFigureGroup{"Figure"};
inline constexpr Group kBakeGroup{"Baking"};
inline constexpr Group kTableGroup{"Ordering table"};
inline constexpr Group kMendGroup{"Mending"};

// Returns the general group and each kind of tree's group, followed by `more`.
std::vector<Group> groups_with_trees(std::span<const Group> more = {});
std::vector<Group> all_groups();

// The table is bound to the fields of `settings`, which must outlive it.
SettingTable all_settings(Settings& settings);

// Returns an error message, naming the flags, if settings that are each valid contradict one another.
std::optional<std::string> contradiction(const Settings& settings);

}  // namespace cleave
