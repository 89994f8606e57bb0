#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "cleave/support/progress.hpp"

namespace cleave {

// A copy of a whole file or pipe. It is not mapped, since an editor may rewrite the file while we parse it.
class FileBytes {
public:
    // Throws Error with the cause alone.
    explicit FileBytes(const std::filesystem::path& path, Progress* progress = nullptr);

    std::string_view view() const { return {bytes_.get(), size_}; }

private:
    void make_room(std::size_t capacity);
    void read_regular(int descriptor, std::size_t size, Progress* progress);
    void read_pipe(int descriptor);

    std::unique_ptr<char[]> bytes_;
    std::size_t size_ = 0;
};

}  // namespace cleave
