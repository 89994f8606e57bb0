#include "cleave/platform/huge_pages.hpp"

namespace cleave {

// Windows gives large pages only to privileged programs, and only when the memory is allocated.
void prefer_huge_pages(void* /*start*/, std::size_t /*bytes*/) {}

}  // namespace cleave
