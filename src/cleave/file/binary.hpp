// Reading and writing the numbers of binary file formats, whatever the processor's byte order.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>

namespace cleave {

// Reads the number stored at `at`, which need not be aligned.
template <class Number>
Number load_unaligned(const char* at, std::endian order = std::endian::little) {
    std::array<char, sizeof(Number)> bytes;
    std::memcpy(bytes.data(), at, sizeof(Number));
    if (order != std::endian::native) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<Number>(bytes);
}

template <class Number>
std::string little_endian_bytes(Number number) {
    auto bytes = std::bit_cast<std::array<char, sizeof(Number)>>(number);
    if (std::endian::native != std::endian::little) std::reverse(bytes.begin(), bytes.end());
    return {bytes.data(), bytes.size()};
}

}  // namespace cleave
