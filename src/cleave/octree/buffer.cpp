#include "cleave/octree/buffer.hpp"

#include "cleave/support/large_memory.hpp"

namespace cleave {
namespace {

constexpr std::size_t kCacheLineBytes = 64;
constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

}  // namespace

RawBuffer::RawBuffer(std::size_t bytes) {
    if (bytes == 0) return;
    const std::size_t unit = bytes < kHugePageBytes ? kCacheLineBytes : kHugePageBytes;
    const std::size_t rounded = (bytes + unit - 1) / unit * unit;
    std::size_t room = rounded + unit;
    block_ = std::make_unique_for_overwrite<std::byte[]>(room);
    start_ = block_.get();
    std::align(unit, rounded, start_, room);
    prefer_huge_pages(start_, rounded);
}

}  // namespace cleave
