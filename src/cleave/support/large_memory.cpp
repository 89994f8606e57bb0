#include "cleave/support/large_memory.hpp"

#include <sys/mman.h>

#include <memory>

namespace cleave {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
        madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace cleave
