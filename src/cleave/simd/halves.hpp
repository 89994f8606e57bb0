// The interface of lanes.hpp in pairs of 128-bit registers, for SSE2, NEON and WebAssembly. scalar.hpp documents each
// function. The halves are spelled out because GCC turns a comparison of vectors wider than a register into scalar
// code.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "cleave/simd/compiler.hpp"
#include "cleave/simd/lane_sets.hpp"
#include "cleave/simd/vector128.hpp"

namespace cleave::simd::halves {

static_assert(std::endian::native == std::endian::little);

using vector128::as;
using vector128::Byte16;
using vector128::Float4;
using vector128::Int4;
using vector128::Short8;

template <class Value, class Half>
struct Halves {
    using Mask = Halves<std::int32_t, Int4>;

    Half low;
    Half high;

    Halves() = default;
    Halves(Half low_half, Half high_half) : low(low_half), high(high_half) {}
    // Subtracting zero puts the value in every lane, and unlike adding zero it keeps the sign of -0.
    Halves(Value value) : low(value - Half{}), high(low) {}

    Value operator[](int lane) const {
        const Half both[] = {low, high};
        Value value;
        std::memcpy(&value, reinterpret_cast<const char*>(both) + lane * sizeof value, sizeof value);
        return value;
    }

    friend Halves operator-(Halves a) { return {-a.low, -a.high}; }
    friend Halves operator~(Halves a) { return {~a.low, ~a.high}; }
    friend Halves operator<<(Halves a, int count) { return {a.low << count, a.high << count}; }

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define CLEAVE_ARITHMETIC(op)                                                                    \
    friend Halves operator op(Halves a, Halves b) { return {a.low op b.low, a.high op b.high}; } \
    friend Halves& operator op##=(Halves& a, Halves b) { return a = a op b; }
    CLEAVE_ARITHMETIC(+)
    CLEAVE_ARITHMETIC(-)
    CLEAVE_ARITHMETIC(*)
    CLEAVE_ARITHMETIC(/)
    CLEAVE_ARITHMETIC(&)
    CLEAVE_ARITHMETIC(|)
#undef CLEAVE_ARITHMETIC
    // NOLINTEND(bugprone-macro-parentheses)

#define CLEAVE_COMPARISON(op) \
    friend Mask operator op(Halves a, Halves b) { return {a.low op b.low, a.high op b.high}; }
    CLEAVE_COMPARISON(<)
    CLEAVE_COMPARISON(<=)
    CLEAVE_COMPARISON(>)
    CLEAVE_COMPARISON(>=)
#undef CLEAVE_COMPARISON
};

using Floats = Halves<float, Float4>;
using Ints = Halves<std::int32_t, Int4>;
using Bytes = Halves<std::uint8_t, Byte16>;
using Vector4 = Float4;

// Reads the 16 bytes that begin `offset` bytes after an address.
template <class Half>
inline Half load_half(const void* address, int offset = 0) {
    Half half;
    std::memcpy(&half, static_cast<const char*>(address) + offset, sizeof half);
    return half;
}

template <class Half>
inline void store_halves(void* address, Half low, Half high) {
    std::memcpy(address, &low, sizeof low);
    std::memcpy(static_cast<char*>(address) + sizeof low, &high, sizeof high);
}

// ---- Floats

inline Floats splat(float value) { return value; }
inline Floats load(const float* eight) { return {load_half<Float4>(eight), load_half<Float4>(eight, 16)}; }
inline void store(float* eight, Floats lanes) { store_halves(eight, lanes.low, lanes.high); }

inline Floats min(Floats a, Floats b) { return {vector128::min(a.low, b.low), vector128::min(a.high, b.high)}; }
inline Floats max(Floats a, Floats b) { return {vector128::max(a.low, b.low), vector128::max(a.high, b.high)}; }
inline Floats abs(Floats lanes) {
    return {as<Float4>(as<Int4>(lanes.low) & INT32_MAX), as<Float4>(as<Int4>(lanes.high) & INT32_MAX)};
}
inline Floats sqrt(Floats lanes) { return {vector128::sqrt(lanes.low), vector128::sqrt(lanes.high)}; }
inline Floats select(Ints mask, Floats if_true, Floats if_false) {
    return {mask.low ? if_true.low : if_false.low, mask.high ? if_true.high : if_false.high};
}

inline Floats swap_halves(Floats lanes) { return {lanes.high, lanes.low}; }

inline float min_lane(Floats lanes) {
    Float4 least = vector128::min(lanes.low, lanes.high);
    least = vector128::min(least, __builtin_shufflevector(least, least, 2, 3, 0, 1));
    return vector128::min(least, __builtin_shufflevector(least, least, 1, 0, 3, 2))[0];
}

// ---- Ints

inline Ints load(const std::uint32_t* eight) { return {load_half<Int4>(eight), load_half<Int4>(eight, 16)}; }
inline void store(std::uint32_t* eight, Ints lanes) { store_halves(eight, lanes.low, lanes.high); }

inline void store_interleaved(void* pairs, Ints a, Ints b) {
    auto* const words = static_cast<std::uint32_t*>(pairs);
    store_halves(words, __builtin_shufflevector(a.low, b.low, 0, 4, 1, 5),
                 __builtin_shufflevector(a.low, b.low, 2, 6, 3, 7));
    store_halves(words + 8, __builtin_shufflevector(a.high, b.high, 0, 4, 1, 5),
                 __builtin_shufflevector(a.high, b.high, 2, 6, 3, 7));
}

inline Ints load_widened(const std::uint8_t* eight) {
    const Short8 shorts = vector128::widen_bytes(eight);
    return {as<Int4>(__builtin_shufflevector(shorts, Short8{}, 0, 8, 1, 9, 2, 10, 3, 11)),
            as<Int4>(__builtin_shufflevector(shorts, Short8{}, 4, 12, 5, 13, 6, 14, 7, 15))};
}
inline void store_narrowed(std::uint8_t* eight, Ints lanes) {
    const Short8 shorts = vector128::pack_to_shorts(lanes.low, lanes.high);
    const Byte16 bytes = vector128::pack_to_unsigned(shorts, shorts);
    std::memcpy(eight, &bytes, 8);
}

inline Floats to_floats(Ints lanes) {
    return {__builtin_convertvector(lanes.low, Float4), __builtin_convertvector(lanes.high, Float4)};
}
inline Ints truncate(Floats lanes) { return {vector128::truncate(lanes.low), vector128::truncate(lanes.high)}; }

inline Ints bits_of(Floats lanes) { return {as<Int4>(lanes.low), as<Int4>(lanes.high)}; }
inline Ints min(Ints a, Ints b) { return {a.low < b.low ? a.low : b.low, a.high < b.high ? a.high : b.high}; }
inline Ints max(Ints a, Ints b) { return {a.low < b.low ? b.low : a.low, a.high < b.high ? b.high : a.high}; }

inline Ints permute(Ints values, Ints order) {
    const auto pick = [&](Int4 lanes) {
        return Int4{values[lanes[0]], values[lanes[1]], values[lanes[2]], values[lanes[3]]};
    };
    return {pick(order.low), pick(order.high)};
}

inline unsigned least_lane(Ints lanes) {
    // SSE2 compares only signed integers. Flipping the top bit gives them the order of unsigned ones.
    const Int4 low = lanes.low ^ INT32_MIN;
    const Int4 high = lanes.high ^ INT32_MIN;
    const auto lower = [](Int4 a, Int4 b) { return a < b ? a : b; };
    Int4 least = lower(low, high);
    least = lower(least, __builtin_shufflevector(least, least, 2, 3, 0, 1));
    least = lower(least, __builtin_shufflevector(least, least, 1, 0, 3, 2));
    return static_cast<unsigned>(std::countr_zero(vector128::mask_bits(low == least, high == least)));
}

// ---- Sets of lanes

inline unsigned bits(Ints mask) { return vector128::mask_bits(mask.low, mask.high); }
inline unsigned count_lanes(unsigned set) { return kLaneSets.size[set]; }
inline Ints lanes_in(unsigned set) { return load_widened(kLaneSets.members[set]); }

// SSE2 has no shuffle with a variable pattern, so the values are picked from memory.
inline void compress(const std::uint32_t* eight, unsigned set, std::uint32_t* out) {
    CLEAVE_UNROLL(8)
    for (int i = 0; i < 8; ++i) out[i] = eight[kLaneSets.members[set][i]];
}

// ---- Gathers

// Two neighbouring fields of one record, from `field` on, and then the same two of another.
inline Float4 load_field_pairs(const void* record, const void* other, int field) {
    using Pairs = std::uint64_t __attribute__((vector_size(16)));
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    std::memcpy(&first, static_cast<const float*>(record) + field, sizeof first);
    std::memcpy(&second, static_cast<const float*>(other) + field, sizeof second);
    return as<Float4>(Pairs{first, second});
}

// Two neighbouring fields, from `field` on, of all eight records.
CLEAVE_ALWAYS_INLINE inline void gather_two(const void* const (&records)[8], int field, Floats& first, Floats& second) {
    const Float4 a = load_field_pairs(records[0], records[1], field);
    const Float4 b = load_field_pairs(records[2], records[3], field);
    const Float4 c = load_field_pairs(records[4], records[5], field);
    const Float4 d = load_field_pairs(records[6], records[7], field);
    first = {__builtin_shufflevector(a, b, 0, 2, 4, 6), __builtin_shufflevector(c, d, 0, 2, 4, 6)};
    second = {__builtin_shufflevector(a, b, 1, 3, 5, 7), __builtin_shufflevector(c, d, 1, 3, 5, 7)};
}

struct Records {
    const void* addresses[8];

    CLEAVE_ALWAYS_INLINE explicit Records(const auto& address_of) {
        CLEAVE_UNROLL(8)
        for (int i = 0; i < 8; ++i) addresses[i] = address_of(i);
    }
};

CLEAVE_ALWAYS_INLINE inline void gather(const auto& address_of, Ints& first, Ints& second) {
    Floats a;
    Floats b;
    gather_two(Records(address_of).addresses, 0, a, b);
    first = {as<Int4>(a.low), as<Int4>(a.high)};
    second = {as<Int4>(b.low), as<Int4>(b.high)};
}
CLEAVE_ALWAYS_INLINE inline void gather(const auto& address_of, Floats& x, Floats& y, Floats& z) {
    // Reading y twice keeps the loads within the record.
    const Records records(address_of);
    Floats unused;
    gather_two(records.addresses, 0, x, y);
    gather_two(records.addresses, 1, unused, z);
}
CLEAVE_ALWAYS_INLINE inline void gather(const auto& address_of, Floats& x, Floats& y, Floats& z, Floats& w) {
    const Records records(address_of);
    gather_two(records.addresses, 0, x, y);
    gather_two(records.addresses, 2, z, w);
}

// ---- Bytes

inline Bytes splat_bytes(std::uint8_t value) { return value; }
inline Bytes load(const std::uint8_t* thirty_two) {
    return {load_half<Byte16>(thirty_two), load_half<Byte16>(thirty_two, 16)};
}
inline void store(std::uint8_t* thirty_two, Bytes lanes) { store_halves(thirty_two, lanes.low, lanes.high); }
inline Bytes min(Bytes a, Bytes b) { return {vector128::min(a.low, b.low), vector128::min(a.high, b.high)}; }

inline Bytes pack_saturated(Ints a, Ints b, Ints c, Ints d) {
    using vector128::pack_to_shorts;
    return {vector128::pack_to_signed(pack_to_shorts(a.low, a.high), pack_to_shorts(b.low, b.high)),
            vector128::pack_to_signed(pack_to_shorts(c.low, c.high), pack_to_shorts(d.low, d.high))};
}

inline void count_equal(Bytes& counts, Bytes values, std::uint8_t wanted) {
    counts -= Bytes{as<Byte16>(values.low == wanted), as<Byte16>(values.high == wanted)};  // true is -1
}

// ---- Vector4

inline Vector4 load_vector4(const float* four) { return load_half<Float4>(four); }
inline void store_vector4(float* four, Vector4 vector) { std::memcpy(four, &vector, sizeof vector); }
inline Vector4 vector4(float x, float y, float z, float w) { return Vector4{x, y, z, w}; }

template <int Component>
inline Vector4 broadcast4(Vector4 vector) {
    return __builtin_shufflevector(vector, vector, Component, Component, Component, Component);
}
template <int Component>
inline Floats broadcast(Vector4 vector) {
    const Float4 half = broadcast4<Component>(vector);
    return {half, half};
}

inline unsigned sign_bits(Vector4 vector) { return vector128::mask_bits(as<Int4>(vector) < 0, Int4{}); }
inline Vector4 negated_by(float value, Vector4 signs) {
    return as<Float4>((as<Int4>(signs) & INT32_MIN) ^ std::bit_cast<std::int32_t>(value));
}

}  // namespace cleave::simd::halves
