// The interface of lanes.hpp in plain C++, for compilers and processors without vector extensions. It defines what the
// other implementations must give. No pointer needs more alignment than its own type has.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "cleave/simd/lane_sets.hpp"

namespace cleave::simd::scalar {

// Operators work lane by lane, and either operand may be a single number. Empty braces give zeros.
template <class Value, int Count>
struct Lanes {
    using Mask = Lanes<std::int32_t, Count>;

    Value values[Count];

    Lanes() = default;
    Lanes(Value value) { std::fill_n(values, Count, value); }

    static Lanes from(const auto& value_of_lane) {
        Lanes lanes;
        for (int i = 0; i < Count; ++i) lanes.values[i] = static_cast<Value>(value_of_lane(i));
        return lanes;
    }

    Value operator[](int lane) const { return values[lane]; }

    friend Lanes operator-(Lanes a) {
        return from([&](int i) { return -a[i]; });
    }
    friend Lanes operator~(Lanes a) {
        return from([&](int i) { return ~a[i]; });
    }

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define CLEAVE_ARITHMETIC(op)                             \
    friend Lanes operator op(Lanes a, Lanes b) {          \
        return from([&](int i) { return a[i] op b[i]; }); \
    }                                                     \
    friend Lanes& operator op##=(Lanes& a, Lanes b) { return a = a op b; }
    CLEAVE_ARITHMETIC(+)
    CLEAVE_ARITHMETIC(-)
    CLEAVE_ARITHMETIC(*)
    CLEAVE_ARITHMETIC(/)
    CLEAVE_ARITHMETIC(&)
    CLEAVE_ARITHMETIC(|)
#undef CLEAVE_ARITHMETIC
    // NOLINTEND(bugprone-macro-parentheses)

    friend Lanes operator<<(Lanes a, int count) {
        return from([&](int i) { return a[i] << count; });
    }

    // A comparison gives a mask, which has -1 in a lane for true and 0 for false.
#define CLEAVE_COMPARISON(op)                                            \
    friend Mask operator op(Lanes a, Lanes b) {                          \
        return Mask::from([&](int i) { return a[i] op b[i] ? -1 : 0; }); \
    }
    CLEAVE_COMPARISON(<)
    CLEAVE_COMPARISON(<=)
    CLEAVE_COMPARISON(>)
    CLEAVE_COMPARISON(>=)
#undef CLEAVE_COMPARISON
};

using Floats = Lanes<float, 8>;
using Ints = Lanes<std::int32_t, 8>;
// Of the operators, only | may be used on these.
using Bytes = Lanes<std::uint8_t, 32>;
// One point or direction with a fourth value, where Floats has one coordinate of eight points. Of the operators, only
// + - * / may be used on it.
using Vector4 = Lanes<float, 4>;

// ---- Floats

inline Floats splat(float value) { return value; }
inline Floats load(const float* eight) {
    return Floats::from([&](int i) { return eight[i]; });
}
inline void store(float* eight, Floats lanes) { std::copy_n(lanes.values, 8, eight); }

// min and max give b where either is NaN, and where they are equal, as 0 and -0 are.
template <class Value, int Count>
Lanes<Value, Count> min(Lanes<Value, Count> a, Lanes<Value, Count> b) {
    return Lanes<Value, Count>::from([&](int i) { return a[i] < b[i] ? a[i] : b[i]; });
}
template <class Value, int Count>
Lanes<Value, Count> max(Lanes<Value, Count> a, Lanes<Value, Count> b) {
    return Lanes<Value, Count>::from([&](int i) { return a[i] > b[i] ? a[i] : b[i]; });
}
inline Floats abs(Floats lanes) {
    return Floats::from([&](int i) { return std::abs(lanes[i]); });
}
inline Floats sqrt(Floats lanes) {
    return Floats::from([&](int i) { return std::sqrt(lanes[i]); });
}
inline Floats select(Ints mask, Floats if_true, Floats if_false) {
    return Floats::from([&](int i) { return mask[i] != 0 ? if_true[i] : if_false[i]; });
}

// Exchanges the first four lanes with the last four.
inline Floats swap_halves(Floats lanes) {
    return Floats::from([&](int i) { return lanes[i ^ 4]; });
}

// The smallest lane. The order of the comparisons is fixed, since it decides between 0 and -0.
inline float min_lane(Floats lanes) {
    for (int distance = 4; distance > 0; distance /= 2)
        lanes = min(lanes, Floats::from([&](int i) { return lanes[i ^ distance]; }));
    return lanes[0];
}

// ---- Ints

inline Ints load(const std::uint32_t* eight) {
    return Ints::from([&](int i) { return eight[i]; });
}
inline void store(std::uint32_t* eight, Ints lanes) { std::copy_n(lanes.values, 8, eight); }

// Stores a[0], b[0], a[1], b[1] and so on, as sixteen 32-bit words.
inline void store_interleaved(void* pairs, Ints a, Ints b) {
    const auto words = Lanes<std::int32_t, 16>::from([&](int i) { return i % 2 == 0 ? a[i / 2] : b[i / 2]; });
    std::memcpy(pairs, words.values, sizeof words.values);
}

// A byte for each lane. Every lane that is stored must be from 0 to 255.
inline Ints load_widened(const std::uint8_t* eight) {
    return Ints::from([&](int i) { return eight[i]; });
}
inline void store_narrowed(std::uint8_t* eight, Ints lanes) {
    for (int i = 0; i < 8; ++i) eight[i] = static_cast<std::uint8_t>(lanes[i]);
}

inline Floats to_floats(Ints lanes) {
    return Floats::from([&](int i) { return lanes[i]; });
}
// Rounds toward zero. A lane below -2^31 gives -2^31. Processors differ on NaN and from 2^31 up, so clamp those first.
inline Ints truncate(Floats lanes) {
    return Ints::from([&](int i) { return std::max(lanes[i], -0x1p31F); });
}

// The same bits as integers.
inline Ints bits_of(Floats lanes) {
    return Ints::from([&](int i) { return std::bit_cast<std::int32_t>(lanes[i]); });
}

// Lane i is the lane of `values` that order[i] names, from 0 to 7.
inline Ints permute(Ints values, Ints order) {
    return Ints::from([&](int i) { return values[order[i]]; });
}

// The first of the lanes that have the least value, taken as unsigned.
inline unsigned least_lane(Ints lanes) {
    const auto as_unsigned = [](std::int32_t value) { return static_cast<std::uint32_t>(value); };
    return static_cast<unsigned>(std::ranges::min_element(lanes.values, {}, as_unsigned) - lanes.values);
}

// ---- Sets of lanes, in which bit i stands for lane i

// The lanes in which a mask is true.
inline unsigned bits(Ints mask) {
    unsigned set = 0;
    for (int i = 0; i < 8; ++i) set |= (mask[i] != 0 ? 1U : 0U) << i;
    return set;
}
inline unsigned count_lanes(unsigned set) { return kLaneSets.size[set]; }
// The numbers of the lanes in a set, in ascending order, followed by zeros.
inline Ints lanes_in(unsigned set) { return load_widened(kLaneSets.members[set]); }

// Copies the values whose lanes are in the set to the front of `out`. It may write anything to the rest of its eight.
inline void compress(const std::uint32_t* eight, unsigned set, std::uint32_t* out) {
    store(out, Ints::from([&](int i) { return eight[kLaneSets.members[set][i]]; }));
}

// ---- Gathers

// Each reads a record of two, three or four 32-bit fields from address_of(lane), for each lane, and gives each field
// its own vector. Nothing beyond a record is read.
template <class Value>
Lanes<Value, 8> gather_field(const auto& address_of, int field) {
    return Lanes<Value, 8>::from([&](int i) {
        Value value;
        std::memcpy(&value, reinterpret_cast<const char*>(address_of(i)) + field * sizeof value, sizeof value);
        return value;
    });
}
inline void gather(const auto& address_of, Ints& first, Ints& second) {
    first = gather_field<std::int32_t>(address_of, 0);
    second = gather_field<std::int32_t>(address_of, 1);
}
inline void gather(const auto& address_of, Floats& x, Floats& y, Floats& z) {
    x = gather_field<float>(address_of, 0);
    y = gather_field<float>(address_of, 1);
    z = gather_field<float>(address_of, 2);
}
inline void gather(const auto& address_of, Floats& x, Floats& y, Floats& z, Floats& w) {
    gather(address_of, x, y, z);
    w = gather_field<float>(address_of, 3);
}

// ---- Bytes

inline Bytes splat_bytes(std::uint8_t value) { return value; }
inline Bytes load(const std::uint8_t* thirty_two) {
    return Bytes::from([&](int i) { return thirty_two[i]; });
}
inline void store(std::uint8_t* thirty_two, Bytes lanes) { std::copy_n(lanes.values, 32, thirty_two); }

// The lanes of a, b, c and d in order, each clamped to the range from -128 to 127 and kept in two's complement.
inline Bytes pack_saturated(Ints a, Ints b, Ints c, Ints d) {
    const Ints all[] = {a, b, c, d};
    return Bytes::from([&](int i) { return std::clamp<std::int32_t>(all[i / 8][i % 8], -128, 127); });
}

// Adds one to each count whose lane of `values` is the wanted value. A count wraps after 255.
inline void count_equal(Bytes& counts, Bytes values, std::uint8_t wanted) {
    counts += Bytes::from([&](int i) { return values[i] == wanted; });
}

// ---- Vector4

inline Vector4 load_vector4(const float* four) {
    return Vector4::from([&](int i) { return four[i]; });
}
inline void store_vector4(float* four, Vector4 vector) { std::copy_n(vector.values, 4, four); }
inline Vector4 vector4(float x, float y, float z, float w) {
    const float four[] = {x, y, z, w};
    return load_vector4(four);
}

// One component in all eight lanes, or in all four components.
template <int Component>
Floats broadcast(Vector4 vector) {
    return vector[Component];
}
template <int Component>
Vector4 broadcast4(Vector4 vector) {
    return vector[Component];
}

// Bit i is the sign bit of component i, so -0 counts as negative.
inline unsigned sign_bits(Vector4 vector) {
    unsigned set = 0;
    for (int i = 0; i < 4; ++i) set |= (std::signbit(vector[i]) ? 1U : 0U) << i;
    return set;
}
// The value in every component, negated where that of `signs` has its sign bit set.
inline Vector4 negated_by(float value, Vector4 signs) {
    return Vector4::from([&](int i) { return std::signbit(signs[i]) ? -value : value; });
}

}  // namespace cleave::simd::scalar
