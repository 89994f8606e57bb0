#pragma once

#include <string>

#include "cleave/platform/user.hpp"
#include "settings/view_file.hpp"

namespace cleave {

// Quotes the text as one word for the shell.
std::string shell_quoted(std::string_view word, Shell shell = kOwnShell);

// Returns a shell command that renders the view into `picture` from any folder. It omits settings that are at their
// defaults.
std::string shell_command(const View& view, std::string_view picture);

// Returns the absolute path or, in a browser, whose folders the user never sees, the name that the file was given.
std::string path_for_user(const std::filesystem::path& file);

}  // namespace cleave
