#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "cleave/platform/input_file.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

class ByteSource;

struct ReadOptions {
    // Cancelling it ends any wait or long read. It must outlive the ByteSource.
    const Progress* progress = nullptr;
    // Opening fails if a pipe has no writer for this long. By default there is no limit.
    std::optional<std::chrono::milliseconds> writer_timeout;
    // A pipe is read to its end when it is opened. This is called with the first megabytes of a long one, and may throw
    // to stop the reading.
    std::function<void(const ByteSource& prefix)> check_pipe;
};

// Random access to the bytes of a file, a pipe or a block of memory. A file is copied and not memory-mapped, because an
// editor may rewrite it while it is being parsed. Errors state the cause without the file name.
class ByteSource {
public:
    using Buffer = std::unique_ptr<char[]>;

    explicit ByteSource(const std::filesystem::path& path, const ReadOptions& options = {});
    // Does not copy the bytes, so they must outlive the ByteSource.
    static ByteSource of_memory(std::string_view bytes) { return {std::in_place, bytes}; }

    std::size_t size() const { return size_; }
    // Returns up to `count` bytes from `offset`. The result may point into `buffer`. This is thread-safe.
    std::string_view part(std::size_t offset, std::size_t count, Buffer& buffer) const;
    // Returns all the bytes, which are read on the first call.
    std::string_view all();

private:
    ByteSource(std::in_place_t, std::string_view bytes) : size_(bytes.size()), all_(bytes) {}

    void stop_if_cancelled() const;
    void read_exactly(std::size_t offset, std::size_t count, char* into) const;
    void read_pipe(const ReadOptions& options);

    std::optional<InputFile> file_;
    const Progress* progress_ = nullptr;
    std::size_t size_ = 0;
    Buffer copy_;
    std::optional<std::string_view> all_;
};

}  // namespace cleave
