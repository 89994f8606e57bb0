#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "cleave/import/descriptor.hpp"

namespace cleave {

// The bytes of a file, a pipe or some memory. A file is copied, never mapped, since an editor may rewrite it while we
// parse it. Errors come with the cause alone.
class ByteSource {
public:
    using Buffer = std::unique_ptr<char[]>;

    explicit ByteSource(const std::filesystem::path& path);
    // The memory stays the caller's.
    static ByteSource of_memory(std::string_view bytes) { return {std::in_place, bytes}; }

    std::size_t size() const { return size_; }
    // Up to `count` bytes, which may be kept in `buffer`. Threads may call it at once.
    std::string_view part(std::size_t offset, std::size_t count, Buffer& buffer) const;
    // Reads the whole on first use.
    std::string_view all();

private:
    ByteSource(std::in_place_t, std::string_view bytes) : file_(-1), size_(bytes.size()), all_(bytes) {}

    void read_exactly(std::size_t offset, std::size_t count, char* into) const;
    void read_pipe();

    Descriptor file_;
    std::size_t size_ = 0;
    Buffer copy_;
    std::optional<std::string_view> all_;
};

}  // namespace cleave
