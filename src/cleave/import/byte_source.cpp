#include "cleave/import/byte_source.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "cleave/import/limits.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/large_memory.hpp"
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

ByteSource::Buffer large_buffer(std::size_t size) {
    auto buffer = std::make_unique_for_overwrite<char[]>(size);
    prefer_huge_pages(buffer.get(), size);
    return buffer;
}

}  // namespace

ByteSource::ByteSource(const std::filesystem::path& path)
    : file_(system_call([&] { return open(path.c_str(), O_RDONLY | O_CLOEXEC); })) {
    struct stat status {};
    system_call([&] { return fstat(file_.number(), &status); });
    if (S_ISDIR(status.st_mode)) throw Error("is a folder, not a file");
    if (S_ISREG(status.st_mode)) {
        enforce_limit(static_cast<std::uint64_t>(status.st_size), kMaxFileBytes, "bytes");
        size_ = static_cast<std::size_t>(status.st_size);
    } else if (S_ISFIFO(status.st_mode)) {
        read_pipe();
    } else {
        throw Error("is a device, not a file");
    }
}

std::string_view ByteSource::part(std::size_t offset, std::size_t count, Buffer& buffer) const {
    if (all_) return all_->substr(offset, count);
    count = std::min(count, size_ - offset);
    buffer = large_buffer(count);
    read_exactly(offset, count, buffer.get());
    return {buffer.get(), count};
}

std::string_view ByteSource::all() {
    if (all_) return *all_;
    copy_ = large_buffer(size_);
    parallel_chunks(size_, kReadBlock,
                    [&](std::size_t begin, std::size_t end) { read_exactly(begin, end - begin, &copy_[begin]); });
    return all_.emplace(copy_.get(), size_);
}

void ByteSource::read_exactly(std::size_t offset, std::size_t count, char* into) const {
    for (std::size_t done = 0; done < count;) {
        const auto got = system_call(
            [&] { return pread(file_.number(), into + done, count - done, static_cast<off_t>(offset + done)); });
        if (got == 0) throw Error("became shorter while it was being read");
        done += static_cast<std::size_t>(got);
    }
}

void ByteSource::read_pipe() {
    for (std::size_t capacity = 0;;) {
        if (size_ == capacity) {
            capacity = std::max(kReadBlock, 2 * capacity);
            enforce_limit(capacity, kMaxFileBytes, "bytes");
            Buffer larger = large_buffer(capacity);
            std::copy_n(copy_.get(), size_, larger.get());
            copy_ = std::move(larger);
        }
        const auto got = system_call([&] { return read(file_.number(), &copy_[size_], capacity - size_); });
        if (got == 0) break;
        size_ += static_cast<std::size_t>(got);
    }
    all_.emplace(copy_.get(), size_);
}

}  // namespace cleave
