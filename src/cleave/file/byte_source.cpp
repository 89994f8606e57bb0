#include "cleave/file/byte_source.hpp"

#include <algorithm>
#include <cassert>

#include "cleave/file/limit.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/large_memory.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kReadBlockBytes = std::size_t{4} << 20;
constexpr std::chrono::milliseconds kPipeCancelInterval{20};

ByteSource::Buffer large_buffer(std::size_t size) {
    auto buffer = std::make_unique_for_overwrite<char[]>(size);
    prefer_huge_pages(buffer.get(), size);
    return buffer;
}

}  // namespace

ByteSource::ByteSource(const std::filesystem::path& path, const ReadOptions& options)
    : file_(std::in_place, path), progress_(options.progress) {
    if (const std::optional<std::uint64_t> size = file_->size()) {
        enforce_limit(*size, kMaxFileBytes, "bytes");
        size_ = static_cast<std::size_t>(*size);
    } else {
        read_pipe(options);
    }
}

std::string_view ByteSource::part(std::size_t offset, std::size_t count, Buffer& buffer) const {
    assert(offset <= size_);
    if (all_) return all_->substr(offset, count);
    count = std::min(count, size_ - offset);
    buffer = large_buffer(count);
    read_exactly(offset, count, buffer.get());
    return {buffer.get(), count};
}

std::string_view ByteSource::all() {
    if (all_) return *all_;
    copy_ = large_buffer(size_);
    parallel_chunks(size_, kReadBlockBytes,
                    [&](std::size_t begin, std::size_t end) { read_exactly(begin, end - begin, &copy_[begin]); });
    return all_.emplace(copy_.get(), size_);
}

void ByteSource::stop_if_cancelled() const {
    if (progress_ != nullptr) progress_->throw_if_cancelled();
}

void ByteSource::read_exactly(std::size_t offset, std::size_t count, char* into) const {
    for (std::size_t done = 0; done < count;) {
        stop_if_cancelled();
        const std::size_t bytes_read =
            file_->read_at(offset + done, {into + done, std::min(count - done, kReadBlockBytes)});
        if (bytes_read == 0) throw Error("became shorter while it was being read");
        done += bytes_read;
    }
}

void ByteSource::read_pipe(const ReadOptions& options) {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t capacity = 0;;) {
        stop_if_cancelled();
        if (size_ == capacity) {
            if (size_ == kReadBlockBytes && options.check_pipe) options.check_pipe(of_memory({copy_.get(), size_}));
            capacity = std::max(kReadBlockBytes, 2 * capacity);
            enforce_limit(capacity, kMaxFileBytes, "bytes");
            Buffer larger = large_buffer(capacity);
            std::copy_n(copy_.get(), size_, larger.get());
            copy_ = std::move(larger);
        }
        const auto bytes_read = file_->read_next({&copy_[size_], capacity - size_}, kPipeCancelInterval);
        if (bytes_read == std::size_t{0}) break;
        size_ += bytes_read.value_or(0);
        if (!file_->has_seen_writer() && options.writer_timeout &&
            std::chrono::steady_clock::now() - start > *options.writer_timeout)
            throw Error("is a pipe that nothing writes to");
    }
    all_.emplace(copy_.get(), size_);
}

}  // namespace cleave
