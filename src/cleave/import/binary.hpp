#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace cleave {

// The number stored at `at`, which need not be aligned.
template <class Number>
Number stored_number(const char* at, std::endian order = std::endian::little) {
    std::array<char, sizeof(Number)> bytes;
    std::memcpy(bytes.data(), at, sizeof(Number));
    if (order != std::endian::native) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<Number>(bytes);
}

}  // namespace cleave
