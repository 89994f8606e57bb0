#include <fcntl.h>
#include <io.h>

#include <array>
#include <cerrno>
#include <string_view>

#include "cleave/platform/output_stream.hpp"
#include "cleave/platform/win32.hpp"

namespace cleave {
namespace {

void set_errno_from_last_error() {
    const std::error_condition cause = last_error().default_error_condition();
    errno = cause.category() == std::generic_category() ? cause.value() : EIO;
}

// A file that _wfopen has open cannot be deleted, which Ctrl+C needs. Nor does every C library there know the mode x.
std::FILE* create_stream(const std::filesystem::path& path, DWORD disposition, const char* mode) {
    const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, kShareEverything, nullptr, disposition,
                                    FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        set_errno_from_last_error();
        return nullptr;
    }
    const int number = _open_osfhandle(reinterpret_cast<std::intptr_t>(file), mode[0] == 'a' ? _O_APPEND : 0);
    if (number < 0) {
        CloseHandle(file);
        return nullptr;
    }
    std::FILE* const stream = _fdopen(number, mode);
    if (stream == nullptr) _close(number);
    return stream;
}

}  // namespace

std::FILE* open_stream(const std::filesystem::path& path, const char* mode) {
    const std::string_view letters = mode;
    if (letters.starts_with('a')) return create_stream(path, OPEN_ALWAYS, "ab");
    return create_stream(path, letters.ends_with('x') ? CREATE_NEW : CREATE_ALWAYS, "wb");
}

// A device's name, such as NUL, resolves to \\.\NUL. So does a pipe's.
bool names_descriptor(const std::filesystem::path& path) {
    std::array<wchar_t, MAX_PATH> full{};
    const DWORD length = GetFullPathNameW(path.c_str(), MAX_PATH, full.data(), nullptr);
    return length < MAX_PATH && std::wstring_view(full.data(), length).starts_with(LR"(\\.\)") && full[5] != L':';
}

std::FILE* open_descriptor(const std::filesystem::path& path) { return create_stream(path, OPEN_EXISTING, "wb"); }

bool flush_to_disk(std::FILE* stream) {
    if (std::fflush(stream) != 0) return false;
    const auto file = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
    if (GetFileType(file) != FILE_TYPE_DISK || FlushFileBuffers(file)) return true;
    set_errno_from_last_error();
    return false;
}

}  // namespace cleave
