#include "cleave/platform/user.hpp"

#include <unistd.h>

#include <cstdlib>

namespace cleave {
namespace {

// The XDG specification says to ignore a relative path.
std::filesystem::path folder_in_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && value[0] == '/' ? value : "";
}

}  // namespace

bool lacks_wayland_session() {
#ifdef __linux__
    return std::getenv("WAYLAND_DISPLAY") == nullptr;
#else
    return false;
#endif
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::filesystem::path home_folder() { return folder_in_variable("HOME"); }

std::filesystem::path configuration_folder() {
    if (std::filesystem::path chosen = folder_in_variable("XDG_CONFIG_HOME"); !chosen.empty()) return chosen;
    const std::filesystem::path home = home_folder();
    return home.empty() ? home : home / ".config";
}

std::vector<std::filesystem::path> drives() { return {}; }

}  // namespace cleave
