#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cassert>
#include <cerrno>
#include <system_error>

#include "cleave/platform/input_file.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

// Retries a system call that a signal interrupted, and throws Error on any other failure.
auto system_call(const auto& call) {
    for (;;) {
        if (const auto result = call(); result >= 0) return result;
        if (errno != EINTR) throw Error(std::generic_category().message(errno));
    }
}

}  // namespace

// Without O_NONBLOCK, opening a named pipe waits for a writer, and nothing could cancel that.
InputFile::InputFile(const std::filesystem::path& path)
    : descriptor_(system_call([&] { return open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC); })) {
    struct stat status {};
    system_call([&] { return fstat(descriptor_.number(), &status); });
    if (S_ISDIR(status.st_mode)) throw Error("is a folder, not a file");
    if (S_ISFIFO(status.st_mode)) return;
    if (!S_ISREG(status.st_mode)) throw Error("is a device, not a file");
    size_ = static_cast<std::uint64_t>(status.st_size);
}

std::size_t InputFile::read_at(std::uint64_t offset, std::span<char> into) const {
    assert(size_.has_value());
    return static_cast<std::size_t>(
        system_call([&] { return pread(descriptor_.number(), into.data(), into.size(), static_cast<off_t>(offset)); }));
}

// A pipe with no writer reads as empty both before its writer comes and after it has gone. Only the second is the end.
std::optional<std::size_t> InputFile::read_next(std::span<char> into, std::chrono::milliseconds wait) {
    assert(!size_.has_value());
    const auto bytes_read = read(descriptor_.number(), into.data(), into.size());
    if (bytes_read < 0 && errno == EINTR) return std::nullopt;
    if (bytes_read < 0 && errno != EAGAIN) throw Error(std::generic_category().message(errno));
    if (bytes_read != 0) seen_writer_ = true;
    if (bytes_read >= 0 && seen_writer_) return static_cast<std::size_t>(bytes_read);
    pollfd waiting{descriptor_.number(), POLLIN, 0};
    if (poll(&waiting, 1, static_cast<int>(wait.count())) > 0) seen_writer_ = true;
    return std::nullopt;
}

}  // namespace cleave
