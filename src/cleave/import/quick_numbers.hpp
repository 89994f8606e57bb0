// Shortcuts for the spellings that fill large files, eight digits at a time (Lemire, "Number Parsing at a Gigabyte per
// Second", 2021). Each gives where the number ends, or null to leave it to parse_number, with which it agrees exactly.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "cleave/import/binary.hpp"
#include "cleave/import/encoding.hpp"

namespace cleave {

// The shortcuts look this far ahead, so they decline the last bytes of a text.
inline constexpr std::ptrdiff_t kQuickLookahead = 32;

struct DigitRun {
    std::uint32_t value;
    int length;  // 0 to 8
};

// No more than `most` of them. It has no branch, since lengths vary at random.
inline DigitRun leading_digits(const char* at, int most = 8) {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    std::uint64_t digits = stored_number<std::uint64_t>(at) ^ (kEachByte * '0');
    // Adding 0x76 carries any byte above 9 into its top bit.
    const int length =
        std::min(most, std::countr_zero(((digits + kEachByte * 0x76) | digits) & (kEachByte * 0x80)) / 8);
    digits = digits << (32 - 4 * length) << (32 - 4 * length);  // one shift of 64 would be undefined
    digits = (digits * (10 * 0x100 + 1) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (100 * 0x10000 + 1) >> 16) & 0x0000FFFF0000FFFF;
    return {static_cast<std::uint32_t>(digits * (10000 * 0x100000000 + 1) >> 32), length};
}

// Up to eight digits. The caller checks what follows them.
inline const char* quick_whole_number(const char* at, const char* end, std::uint32_t& value) {
    if (end - at < kQuickLookahead) return nullptr;
    const DigitRun run = leading_digits(at);
    value = run.value;
    return run.length > 0 ? at + run.length : nullptr;
}

// Up to fifteen digits, with a minus and a point or without. The caller checks what follows them.
inline const char* quick_decimal(const char* at, const char* end, double& value) {
    // Both the digits and the power of ten are exact in a double, so one division rounds rightly (Clinger, 1990).
    constexpr int kExactDigits = 15;
    static constexpr std::array<std::int64_t, kExactDigits + 1> kPowers = [] {
        std::array<std::int64_t, kExactDigits + 1> powers{1};
        for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
        return powers;
    }();
    if (end - at < kQuickLookahead) return nullptr;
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
    const double size = static_cast<double>(digits) / static_cast<double>(kPowers[decimals]);
    // Signs come at random, so a branch here would cost more than all the rest.
    value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | static_cast<std::uint64_t>(negative) << 63);
    return at + decimals;
}

}  // namespace cleave
