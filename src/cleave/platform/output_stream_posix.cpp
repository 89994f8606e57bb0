#include "cleave/platform/output_stream.hpp"

#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <string>

namespace cleave {

std::FILE* open_stream(const std::filesystem::path& path, const char* mode) { return std::fopen(path.c_str(), mode); }

bool names_descriptor(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::equivalent(path.parent_path(), "/dev/fd", ignored);
}

std::FILE* open_descriptor(const std::filesystem::path& path) {
    const std::string name = path.filename();
    int number = -1;
    if (std::from_chars(name.data(), name.data() + name.size(), number).ptr != name.data() + name.size()) number = -1;
    const int copy = dup(number);
    if (copy < 0) return nullptr;
    std::FILE* const stream = fdopen(copy, "wb");
    if (stream == nullptr) close(copy);
    return stream;
}

bool flush_to_disk(std::FILE* stream) {
    // Pipes and some file systems do not support fsync, which is not an error.
    return std::fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

}  // namespace cleave
