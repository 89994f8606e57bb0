#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

#include "cleave/platform/descriptor.hpp"

namespace cleave {

// A regular file or a pipe, open for reading. Failures throw Error with the cause but not the file name.
class InputFile {
public:
    // Does not block, even on a pipe that has no writer. Folders and devices are refused.
    explicit InputFile(const std::filesystem::path& path);

    // The size in bytes, which a pipe does not have.
    std::optional<std::uint64_t> size() const { return size_; }

    // Reads from a regular file. Returns the number of bytes read, which is 0 at the end. This is thread-safe.
    std::size_t read_at(std::uint64_t offset, std::span<char> into) const;

    // Reads from a pipe. Returns the number of bytes read, which is 0 at the end, or nothing if no data was ready, in
    // which case it has blocked for at most `wait`.
    std::optional<std::size_t> read_next(std::span<char> into, std::chrono::milliseconds wait);
    // Whether read_next has found that the pipe has, or has had, a writer.
    bool has_seen_writer() const { return seen_writer_; }

private:
    Descriptor descriptor_;
    std::optional<std::uint64_t> size_;
    bool seen_writer_ = false;
};

}  // namespace cleave
