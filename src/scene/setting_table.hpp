#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/setting.hpp"
#include "scene/settings.hpp"

namespace cleave {

// Every setting, bound to the fields of `settings`, which must outlive the table.
std::vector<Setting> setting_table(Settings& settings);

// Settings that are each allowed but cannot hold together, in the words of their flags.
std::optional<std::string> contradiction(const Settings& settings);

std::string_view name_of(Order order);
std::string_view name_of(Splitter splitter);

}  // namespace cleave
