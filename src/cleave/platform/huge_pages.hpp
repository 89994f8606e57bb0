#pragma once

#include <cstddef>

namespace cleave {

inline constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

// Asks the system to back the whole huge pages within a block of memory as such, where it can. With 4 KB pages, the
// page faults of a large new array take longer than filling it.
void prefer_huge_pages(void* start, std::size_t bytes);

}  // namespace cleave
