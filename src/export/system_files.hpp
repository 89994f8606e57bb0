// What output files need of the operating system. system_files.cpp is the POSIX version.
#pragma once

#include <cstdio>
#include <filesystem>

namespace cleave {

// As std::fopen: null, with errno set, if it fails.
std::FILE* open_stream(const std::filesystem::path& path, const char* mode);

// Whether the path names one of this process's own descriptors, as /dev/fd/1 does.
bool names_descriptor(const std::filesystem::path& path);
// Writes on where that descriptor stands. Null, with errno set, if it fails.
std::FILE* open_descriptor(const std::filesystem::path& path);

// Waits for the disk, which may only now turn out to be full. False, with errno set, if it fails.
bool flush_to_disk(std::FILE* stream);

// While this lives, a signal that ends the process removes the file first. Signals that the program handles or
// ignores itself are left alone.
class RemovedOnSignal {
public:
    explicit RemovedOnSignal(const std::filesystem::path& path);
    ~RemovedOnSignal();
    RemovedOnSignal(const RemovedOnSignal&) = delete;
    RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;

    struct Slot;

private:
    Slot* slot_;
};

}  // namespace cleave
