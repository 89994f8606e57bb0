#include <sys/mman.h>

#include <memory>

#include "cleave/platform/huge_pages.hpp"

namespace cleave {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (std::align(kHugePageBytes, kHugePageBytes, start, bytes) != nullptr)
        madvise(start, bytes - bytes % kHugePageBytes, MADV_HUGEPAGE);
#endif
}

}  // namespace cleave
