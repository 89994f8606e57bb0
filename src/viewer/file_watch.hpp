#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

namespace cleave {

// Detects that a file has changed and then stayed the same for a while, so that a half-written file is not read.
class FileWatch {
public:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds kQuietTime{600};

    FileWatch() = default;
    // Changes are detected relative to the file's current state.
    explicit FileWatch(std::filesystem::path path) : path_(std::move(path)), read_(stamp()), seen_(read_) {}

    // Returns true once for each change.
    bool has_new_version(Clock::time_point now = Clock::now()) {
        const std::optional<Stamp> current = stamp();
        if (current != seen_) seen_at_ = now;
        seen_ = current;
        if (!current || current == read_ || now - seen_at_ < kQuietTime) return false;
        read_ = current;
        return true;
    }

    bool unchanged() const { return stamp() == read_; }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    std::optional<Stamp> stamp() const {
        std::error_code error;
        const Stamp found{std::filesystem::last_write_time(path_, error), std::filesystem::file_size(path_, error)};
        return error ? std::nullopt : std::optional(found);
    }

    std::filesystem::path path_;
    std::optional<Stamp> read_;
    std::optional<Stamp> seen_;
    Clock::time_point seen_at_;
};

}  // namespace cleave
