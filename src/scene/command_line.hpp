#pragma once

#include <string>

#include "scene/view_file.hpp"

namespace cleave {

// One word for a POSIX shell.
std::string shell_quoted(std::string_view word);

// A shell command that renders the view into `picture`, from any folder. It names only the settings that it must.
std::string shell_command(const View& view, std::string_view picture);

}  // namespace cleave
