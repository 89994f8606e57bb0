// The interface of lanes.hpp in AVX2's 256-bit registers. scalar.hpp documents each function.
#pragma once

#include <immintrin.h>

#include <cstdint>

#include "cleave/simd/compiler.hpp"
#include "cleave/simd/lane_sets.hpp"

namespace cleave::simd::avx2 {
#include "cleave/simd/avx2_begin.inc"

// The compiler supplies the operators.
using Floats = float __attribute__((vector_size(32)));
using Ints = std::int32_t __attribute__((vector_size(32)));
using Bytes = std::uint8_t __attribute__((vector_size(32)));
// The four components are held in both halves of a register, since a shuffle within halves is the fast kind.
using Vector4 = Floats;

inline __m256i raw(Ints lanes) { return reinterpret_cast<__m256i>(lanes); }

// ---- Floats

inline Floats splat(float value) { return _mm256_set1_ps(value); }
inline Floats load(const float* eight) { return _mm256_loadu_ps(eight); }
inline void store(float* eight, Floats lanes) { _mm256_storeu_ps(eight, lanes); }

inline Floats min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
inline Floats max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
inline Floats abs(Floats lanes) { return reinterpret_cast<Floats>(reinterpret_cast<Ints>(lanes) & INT32_MAX); }
inline Floats sqrt(Floats lanes) { return _mm256_sqrt_ps(lanes); }
inline Floats select(Ints mask, Floats if_true, Floats if_false) { return mask ? if_true : if_false; }

inline Floats swap_halves(Floats lanes) { return __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3); }

inline float min_lane(Floats lanes) {
    lanes = min(lanes, swap_halves(lanes));
    lanes = min(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5));
    return min(lanes, __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

// ---- Ints

// These use intrinsics because GCC 12 would send a memcpy of 32 bytes through the stack.
inline Ints load(const std::uint32_t* eight) {
    return reinterpret_cast<Ints>(_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(eight)));
}
inline void store(std::uint32_t* eight, Ints lanes) {
    _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(eight), raw(lanes));
}

inline void store_interleaved(void* pairs, Ints a, Ints b) {
    auto* const words = static_cast<std::uint32_t*>(pairs);
    store(words, __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11));
    store(words + 8, __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15));
}

inline Ints load_widened(const std::uint8_t* eight) {
    return reinterpret_cast<Ints>(_mm256_cvtepu8_epi32(_mm_loadu_si64(eight)));
}
inline void store_narrowed(std::uint8_t* eight, Ints lanes) {
    const __m128i shorts =
        _mm_packus_epi32(_mm256_castsi256_si128(raw(lanes)), _mm256_extracti128_si256(raw(lanes), 1));
    _mm_storeu_si64(eight, _mm_packus_epi16(shorts, shorts));
}

inline Floats to_floats(Ints lanes) { return __builtin_convertvector(lanes, Floats); }
inline Ints truncate(Floats lanes) { return reinterpret_cast<Ints>(_mm256_cvttps_epi32(lanes)); }

inline Ints bits_of(Floats lanes) { return reinterpret_cast<Ints>(lanes); }
inline Ints min(Ints a, Ints b) { return reinterpret_cast<Ints>(_mm256_min_epi32(raw(a), raw(b))); }
inline Ints max(Ints a, Ints b) { return reinterpret_cast<Ints>(_mm256_max_epi32(raw(a), raw(b))); }

inline Ints permute(Ints values, Ints order) {
    return reinterpret_cast<Ints>(_mm256_permutevar8x32_epi32(raw(values), raw(order)));
}

inline unsigned least_lane(Ints lanes) {
    const auto lower = [](Ints a, Ints b) { return reinterpret_cast<Ints>(_mm256_min_epu32(raw(a), raw(b))); };
    Ints least = lower(lanes, __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3));
    least = lower(least, __builtin_shufflevector(least, least, 2, 3, 0, 1, 6, 7, 4, 5));
    least = lower(least, __builtin_shufflevector(least, least, 1, 0, 3, 2, 5, 4, 7, 6));
    return _tzcnt_u32(static_cast<unsigned>(_mm256_movemask_ps(reinterpret_cast<Floats>(lanes == least))));
}

// ---- Sets of lanes

inline unsigned bits(Ints mask) { return static_cast<unsigned>(_mm256_movemask_ps(reinterpret_cast<Floats>(mask))); }
inline unsigned count_lanes(unsigned set) { return static_cast<unsigned>(__builtin_popcount(set)); }
inline Ints lanes_in(unsigned set) { return load_widened(kLaneSets.members[set]); }

inline void compress(const std::uint32_t* eight, unsigned set, std::uint32_t* out) {
    store(out, permute(load(eight), lanes_in(set)));
}

// ---- Gathers. These use loads and shuffles, since the gather instructions would load each field separately.

CLEAVE_ALWAYS_INLINE inline void gather(const auto& address_of, Ints& first, Ints& second) {
    using Pairs = std::uint64_t __attribute__((vector_size(32)));
    std::uint64_t pairs[8];
    CLEAVE_UNROLL(8)
    for (int i = 0; i < 8; ++i) __builtin_memcpy(&pairs[i], address_of(i), sizeof pairs[i]);
    const auto a = reinterpret_cast<Ints>(Pairs{pairs[0], pairs[1], pairs[4], pairs[5]});
    const auto b = reinterpret_cast<Ints>(Pairs{pairs[2], pairs[3], pairs[6], pairs[7]});
    first = __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14);
    second = __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
}

// Row i holds record i in its low half and record i + 4 in its high half.
CLEAVE_ALWAYS_INLINE inline void transpose(const Floats (&rows)[4], Floats& x, Floats& y, Floats& z, Floats& w) {
    constexpr int kLowPairs = 0x44;
    constexpr int kHighPairs = 0xEE;
    const __m256 xy01 = _mm256_unpacklo_ps(rows[0], rows[1]);
    const __m256 xy23 = _mm256_unpacklo_ps(rows[2], rows[3]);
    const __m256 zw01 = _mm256_unpackhi_ps(rows[0], rows[1]);
    const __m256 zw23 = _mm256_unpackhi_ps(rows[2], rows[3]);
    x = _mm256_shuffle_ps(xy01, xy23, kLowPairs);
    y = _mm256_shuffle_ps(xy01, xy23, kHighPairs);
    z = _mm256_shuffle_ps(zw01, zw23, kLowPairs);
    w = _mm256_shuffle_ps(zw01, zw23, kHighPairs);
}

CLEAVE_ALWAYS_INLINE inline void gather(const auto& address_of, Floats& x, Floats& y, Floats& z) {
    const __m128i three = _mm_setr_epi32(-1, -1, -1, 0);
    Floats rows[4];
    CLEAVE_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
        rows[i] = _mm256_set_m128(_mm_maskload_ps(reinterpret_cast<const float*>(address_of(i + 4)), three),
                                  _mm_maskload_ps(reinterpret_cast<const float*>(address_of(i)), three));
    }
    Floats unused;
    transpose(rows, x, y, z, unused);
}

CLEAVE_ALWAYS_INLINE inline void gather(const auto& address_of, Floats& x, Floats& y, Floats& z, Floats& w) {
    Floats rows[4];
    CLEAVE_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
        rows[i] = _mm256_loadu2_m128(reinterpret_cast<const float*>(address_of(i + 4)),
                                     reinterpret_cast<const float*>(address_of(i)));
    }
    transpose(rows, x, y, z, w);
}

// ---- Bytes

inline Bytes splat_bytes(std::uint8_t value) { return Bytes{} + value; }
inline Bytes load(const std::uint8_t* thirty_two) {
    return reinterpret_cast<Bytes>(_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(thirty_two)));
}
inline void store(std::uint8_t* thirty_two, Bytes lanes) {
    _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(thirty_two), reinterpret_cast<__m256i>(lanes));
}
inline Bytes min(Bytes a, Bytes b) {
    return reinterpret_cast<Bytes>(_mm256_min_epu8(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
}

inline Bytes pack_saturated(Ints a, Ints b, Ints c, Ints d) {
    // Packing works within each half of a register, so the groups of four bytes must be put back in order.
    const __m256i mixed = _mm256_packs_epi16(_mm256_packs_epi32(raw(a), raw(b)), _mm256_packs_epi32(raw(c), raw(d)));
    return reinterpret_cast<Bytes>(_mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
}

inline void count_equal(Bytes& counts, Bytes values, std::uint8_t wanted) {
    counts -= reinterpret_cast<Bytes>(values == wanted);  // true is -1
}

// ---- Vector4

inline Vector4 load_vector4(const float* four) {
    const __m128 once = _mm_loadu_ps(four);
    return __builtin_shufflevector(once, once, 0, 1, 2, 3, 0, 1, 2, 3);
}
inline void store_vector4(float* four, Vector4 vector) { _mm_storeu_ps(four, _mm256_castps256_ps128(vector)); }
inline Vector4 vector4(float x, float y, float z, float w) { return Vector4{x, y, z, w, x, y, z, w}; }

template <int Component>
inline Floats broadcast(Vector4 vector) {
    constexpr int kLow = Component;
    constexpr int kHigh = Component + 4;
    return __builtin_shufflevector(vector, vector, kLow, kLow, kLow, kLow, kHigh, kHigh, kHigh, kHigh);
}
template <int Component>
inline Vector4 broadcast4(Vector4 vector) {
    return broadcast<Component>(vector);
}

inline unsigned sign_bits(Vector4 vector) { return static_cast<unsigned>(_mm256_movemask_ps(vector)) & 0xFU; }
inline Vector4 negated_by(float value, Vector4 signs) {
    return _mm256_xor_ps(splat(value), _mm256_and_ps(signs, splat(-0.0F)));
}

#include "cleave/simd/avx2_end.inc"
}  // namespace cleave::simd::avx2
