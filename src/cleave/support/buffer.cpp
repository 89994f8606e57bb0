#include "cleave/support/buffer.hpp"

#include "cleave/platform/huge_pages.hpp"

namespace cleave {

// This aligns within a larger block, since the C library's aligned allocation is slower and fragments the heap.
AlignedMemory::AlignedMemory(std::size_t bytes) {
    const bool huge = bytes >= kHugePageBytes;
    const std::size_t alignment = huge ? kHugePageBytes : kAlignment;
    const std::size_t rounded = (bytes + alignment - 1) & ~(alignment - 1);
    std::size_t space = rounded + alignment;
    block_ = std::make_unique_for_overwrite<std::byte[]>(space);
    start_ = block_.get();
    std::align(alignment, rounded, start_, space);
    if (huge) prefer_huge_pages(start_, rounded);
}

}  // namespace cleave
