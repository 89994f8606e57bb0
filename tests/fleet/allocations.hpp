#pragma once

#include <cstddef>

namespace cleave::testing {

// All that this program has ever asked of `new`, whether freed since or not.
std::size_t bytes_allocated();

}  // namespace cleave::testing
