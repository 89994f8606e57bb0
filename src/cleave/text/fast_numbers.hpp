// Fast paths for the number formats that fill large files. They convert eight digits at once within a 64-bit register
// (SWAR; Lemire, "Number Parsing at a Gigabyte per Second", 2021). Each returns the end of the number, or null if the
// caller should use parse_number instead. Both ways give exactly the same value.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "cleave/file/binary.hpp"
#include "cleave/text/ascii.hpp"

namespace cleave {

// The fast paths read up to this many bytes ahead, so they return null near the end of a text.
inline constexpr std::ptrdiff_t kFastPathLookahead = 32;

struct DigitRun {
    std::uint32_t value;
    int length;  // 0 to 8
};

// Parses the digits at `at`, up to `max_digits` of them. It is branchless, because the lengths are unpredictable.
inline DigitRun leading_digits(const char* at, int max_digits = 8) {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    std::uint64_t digits = load_unaligned<std::uint64_t>(at) ^ (kEachByte * '0');
    // A digit is now a byte from 0 to 9. Adding 0x76 sets the top bit of any larger byte, and so marks the first
    // non-digit.
    const int length =
        std::min(max_digits, std::countr_zero(((digits + kEachByte * 0x76) | digits) & (kEachByte * 0x80)) / 8);
    // Shifts out the non-digits, and then merges neighbours: digits into pairs, pairs into fours, fours into eight.
    digits = digits << (32 - 4 * length) << (32 - 4 * length);  // one shift of 64 would be undefined
    digits = (digits * (10 * 0x100 + 1) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (100 * 0x10000 + 1) >> 16) & 0x0000FFFF0000FFFF;
    return {static_cast<std::uint32_t>(digits * (10000 * 0x100000000 + 1) >> 32), length};
}

// Parses an unsigned integer of up to eight digits. The caller must check the character that follows.
inline const char* fast_parse_integer(const char* at, const char* end, std::uint32_t& value) {
    if (end - at < kFastPathLookahead) return nullptr;
    const DigitRun run = leading_digits(at);
    value = run.value;
    return run.length > 0 ? at + run.length : nullptr;
}

// Parses up to fifteen digits, with an optional minus sign and decimal point. The caller must check the character that
// follows.
inline const char* fast_parse_decimal(const char* at, const char* end, double& value) {
    // The digits and the power of ten are both exact in a double, so one division is correctly rounded (Clinger, 1990).
    constexpr int kExactDigits = 15;
    static constexpr std::array<std::int64_t, kExactDigits + 1> kPowers = [] {
        std::array<std::int64_t, kExactDigits + 1> powers{1};
        for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
        return powers;
    }();
    if (end - at < kFastPathLookahead) return nullptr;
    const bool negative = *at == '-';
    at += negative ? 1 : 0;
    const DigitRun whole =
        at[1] == '.' && is_digit(*at) ? DigitRun{static_cast<std::uint32_t>(*at - '0'), 1} : leading_digits(at);
    if (whole.length == 0) return nullptr;
    at += whole.length;
    std::int64_t digits = whole.value;
    int decimals = 0;
    if (*at == '.') {
        ++at;
        const DigitRun first = leading_digits(at);
        const DigitRun second = leading_digits(at + 8, first.length & 8);
        decimals = first.length + second.length;
        if (whole.length + decimals > kExactDigits) return nullptr;
        digits = (digits * kPowers[first.length] + first.value) * kPowers[second.length] + second.value;
    }
    const double magnitude = static_cast<double>(digits) / static_cast<double>(kPowers[decimals]);
    // Sets the sign bit without a branch, since signs are unpredictable and a misprediction is costly.
    value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) | static_cast<std::uint64_t>(negative) << 63);
    return at + decimals;
}

}  // namespace cleave
