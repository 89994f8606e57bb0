#include <algorithm>
#include <cassert>
#include <limits>

#include "cleave/platform/input_file.hpp"
#include "cleave/platform/win32.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

// The common causes are worded as on other systems.
[[noreturn]] void throw_last_error() {
    if (GetLastError() == ERROR_SHARING_VIOLATION) throw Error("is in use by another program");
    throw Error(last_error().default_error_condition().message());
}

// Without backup semantics a folder is only "access denied".
Descriptor open_to_read(const std::filesystem::path& path) {
    const HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, kShareEverything, nullptr, OPEN_EXISTING,
                                    FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) throw_last_error();
    return own_handle(file);
}

DWORD read_size(std::span<char> into) {
    return static_cast<DWORD>(std::min<std::size_t>(into.size(), std::numeric_limits<DWORD>::max()));
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path) : descriptor_(open_to_read(path)) {
    const DWORD type = GetFileType(handle_of(descriptor_));
    // A pipe exists only once its writer has made it.
    seen_writer_ = type == FILE_TYPE_PIPE;
    if (type == FILE_TYPE_PIPE) return;
    if (type != FILE_TYPE_DISK) throw Error("is a device, not a file");
    BY_HANDLE_FILE_INFORMATION status{};
    if (!GetFileInformationByHandle(handle_of(descriptor_), &status)) throw_last_error();
    if ((status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) throw Error("is a folder, not a file");
    size_ = std::uint64_t{status.nFileSizeHigh} << 32 | status.nFileSizeLow;
}

std::size_t InputFile::read_at(std::uint64_t offset, std::span<char> into) const {
    assert(size_.has_value());
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD bytes_read = 0;
    if (!ReadFile(handle_of(descriptor_), into.data(), read_size(into), &bytes_read, &position) &&
        GetLastError() != ERROR_HANDLE_EOF)
        throw_last_error();
    return bytes_read;
}

std::optional<std::size_t> InputFile::read_next(std::span<char> into, std::chrono::milliseconds wait) {
    assert(!size_.has_value());
    const HANDLE pipe = handle_of(descriptor_);
    DWORD ready = 0;
    DWORD bytes_read = 0;
    if (PeekNamedPipe(pipe, nullptr, 0, nullptr, &ready, nullptr)) {
        if (ready == 0) {
            if (wait.count() > 0) Sleep(1);
            return std::nullopt;
        }
        if (ReadFile(pipe, into.data(), std::min(ready, read_size(into)), &bytes_read, nullptr)) return bytes_read;
    }
    if (GetLastError() != ERROR_BROKEN_PIPE && GetLastError() != ERROR_PIPE_NOT_CONNECTED) throw_last_error();
    return 0;
}

}  // namespace cleave
