// Validates the counts and indices of PLY, OFF and glTF files. Each function throws Error, without a line number.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdint>

#include "cleave/support/error.hpp"

namespace cleave {

inline std::uint64_t checked_count(double value) {
    constexpr double kLargestExact = 0x1p53;
    if (value < 0 || value > kLargestExact || value != std::floor(value))
        throw Error(fmt::format("{} is not a count", value));
    return static_cast<std::uint64_t>(value);
}

inline std::uint32_t checked_index(double value, std::uint64_t vertices) {
    if (std::isnan(value) || value < 0 || value >= static_cast<double>(vertices))
        throw Error(
            fmt::format("the vertex index {} is out of range: there are {} vertices, counted from 0", value, vertices));
    const auto index = static_cast<std::uint32_t>(value);
    if (index != value) throw Error(fmt::format("{} is not a vertex index", value));
    return index;
}

}  // namespace cleave
