// The operating-system calls that writing an output file needs.
#pragma once

#include <cstdio>
#include <filesystem>

namespace cleave {

// The mode is "wb", "wbx" or "ab". Like std::fopen, it returns null and sets errno on failure.
std::FILE* open_stream(const std::filesystem::path& path, const char* mode);

// Whether the path names one of this process's own descriptors, as /dev/fd/1 does, or on Windows a device or a
// pipe, as NUL does.
bool names_descriptor(const std::filesystem::path& path);
// Opens a stream that writes at that descriptor's current position. Returns null and sets errno on failure.
std::FILE* open_descriptor(const std::filesystem::path& path);

// Flushes and syncs the stream; a full disk may only be reported now. Returns false and sets errno on failure.
bool flush_to_disk(std::FILE* stream);

}  // namespace cleave
