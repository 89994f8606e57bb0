// The user's environment: the desktop, the terminal and the standard folders.
#pragma once

#include <cstdio>
#include <filesystem>
#include <vector>

namespace cleave {

// Whether shortcuts are typed with the Command key, and not with Control.
#ifdef __APPLE__
inline constexpr bool kShortcutsUseCommandKey = true;
#else
inline constexpr bool kShortcutsUseCommandKey = false;
#endif

// The rules by which the user's shell splits a command into words.
enum class Shell { posix, command_prompt };
#ifdef _WIN32
inline constexpr Shell kOwnShell = Shell::command_prompt;
#else
inline constexpr Shell kOwnShell = Shell::posix;
#endif

// True on a system that has Wayland, in a session that does not use it.
bool lacks_wayland_session();

bool is_terminal(std::FILE* stream);

// Both paths are empty if the user has no home folder.
std::filesystem::path home_folder();
// Where programs keep their preferences.
std::filesystem::path configuration_folder();

// The root folder of each drive. There are none where all files lie under one root.
std::vector<std::filesystem::path> drives();

}  // namespace cleave
