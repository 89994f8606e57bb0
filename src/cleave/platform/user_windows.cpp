#include <io.h>

#include <cstdlib>

#include "cleave/platform/user.hpp"
#include "cleave/platform/win32.hpp"

namespace cleave {
namespace {

std::filesystem::path folder_in_variable(const wchar_t* name) {
    const wchar_t* const value = _wgetenv(name);
    return value != nullptr ? value : L"";
}

}  // namespace

bool lacks_wayland_session() { return false; }

// _isatty would accept NUL too.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

std::filesystem::path home_folder() { return folder_in_variable(L"USERPROFILE"); }
std::filesystem::path configuration_folder() { return folder_in_variable(L"APPDATA"); }

std::vector<std::filesystem::path> drives() {
    std::vector<std::filesystem::path> roots;
    const DWORD present = GetLogicalDrives();
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
        if ((present >> (letter - 'A') & 1) != 0) roots.emplace_back(std::string{letter, ':', '\\'});
    }
    return roots;
}

}  // namespace cleave
