#pragma once

#include <cstdint>

namespace cleave {

// A browser gives a page a 32-bit address space, so the limits are lower there.
inline constexpr bool kSmallAddressSpace = sizeof(void*) == 4;

// docs/models.md and docs/browser.md state the same figures.
inline constexpr std::uint64_t kMaxFileBytes = std::uint64_t{kSmallAddressSpace ? 1 : 16} << 30;
inline constexpr int kLargestTextureSide = 16'384;

// Throws Error if an input holds more of something than `limit`. `what` is a plural noun, for the message.
void enforce_limit(std::uint64_t count, std::uint64_t limit, const char* what);

}  // namespace cleave
