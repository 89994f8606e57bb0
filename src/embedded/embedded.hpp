// Files built into the program: shaders, fonts, the icon and the examples. cmake/embed.cmake writes the definition.
#pragma once

#include <optional>
#include <string_view>

namespace cleave {

// `name` has no folder: "model.vert", "ship.obj".
std::optional<std::string_view> embedded_file(std::string_view name);

}  // namespace cleave
