#include "cleave/import/file_bytes.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "cleave/import/descriptor.hpp"
#include "cleave/import/large_memory.hpp"
#include "cleave/import/limits.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kReadBlock = std::size_t{4} << 20;

// Repeats a system call that a signal interrupted, and throws if it fails otherwise.
auto system_call(const auto& call) {
    for (;;) {
        if (const auto result = call(); result >= 0) return result;
        if (errno != EINTR) throw Error(std::generic_category().message(errno));
    }
}

}  // namespace

FileBytes::FileBytes(const std::filesystem::path& path, Progress* progress) {
    const Descriptor file(system_call([&] { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }));
    struct stat status {};
    system_call([&] { return fstat(file.number(), &status); });
    if (S_ISDIR(status.st_mode)) throw Error("is a folder, not a file");
    if (S_ISREG(status.st_mode)) {
        read_regular(file.number(), static_cast<std::size_t>(status.st_size), progress);
    } else if (S_ISFIFO(status.st_mode)) {
        read_pipe(file.number());
    } else {
        throw Error("is a device, not a file");
    }
}

void FileBytes::make_room(std::size_t capacity) {
    enforce_limit(capacity, kMaxFileBytes, "bytes");
    auto larger = std::make_unique_for_overwrite<char[]>(capacity);
    prefer_huge_pages(larger.get(), capacity);
    std::copy_n(bytes_.get(), size_, larger.get());
    bytes_ = std::move(larger);
}

void FileBytes::read_regular(int descriptor, std::size_t size, Progress* progress) {
    make_room(size);
    parallel_chunks(size, kReadBlock, [&](std::size_t at, std::size_t end) {
        if (progress != nullptr) progress->report(0);
        while (at < end) {
            const auto got =
                system_call([&] { return pread(descriptor, &bytes_[at], end - at, static_cast<off_t>(at)); });
            if (got == 0) throw Error("became shorter while it was being read");
            at += static_cast<std::size_t>(got);
        }
    });
    size_ = size;
}

void FileBytes::read_pipe(int descriptor) {
    for (std::size_t capacity = 0;;) {
        if (size_ == capacity) make_room(capacity = std::max(kReadBlock, 2 * capacity));
        const auto got = system_call([&] { return read(descriptor, &bytes_[size_], capacity - size_); });
        if (got == 0) return;
        size_ += static_cast<std::size_t>(got);
    }
}

}  // namespace cleave
