// One 128-bit register, and the few operations on it that SSE2, NEON and WebAssembly spell differently. The compiler
// supplies the operators and shuffles. halves.hpp builds on this; a new instruction set needs only a section here.
#pragma once

#include <cstdint>

#include "cleave/simd/compiler.hpp"

#if defined(CLEAVE_BASELINE_SSE2)
#include <emmintrin.h>
#elif defined(CLEAVE_BASELINE_NEON)
#include <arm_neon.h>
#elif defined(CLEAVE_BASELINE_WASM)
#include <wasm_simd128.h>
#endif

namespace cleave::simd::vector128 {

using Float4 = float __attribute__((vector_size(16)));
using Int4 = std::int32_t __attribute__((vector_size(16)));
using Short8 = std::int16_t __attribute__((vector_size(16)));
using Byte16 = std::uint8_t __attribute__((vector_size(16)));

// The same bits as another vector type.
template <class To, class From>
CLEAVE_ALWAYS_INLINE inline To as(From vector) {
    return reinterpret_cast<To>(vector);
}

// Each section defines these. min, max, sqrt and truncate are as in scalar.hpp.
//   mask_bits(low, high)       the eight lanes of two masks, as bits
//   widen_bytes(eight)         loads eight bytes as 16-bit lanes
//   pack_to_shorts(a, b)       narrows with signed saturation
//   pack_to_signed(a, b)       narrows to bytes with signed saturation
//   pack_to_unsigned(a, b)     narrows to bytes with unsigned saturation

#if defined(CLEAVE_BASELINE_SSE2)

inline Float4 min(Float4 a, Float4 b) { return _mm_min_ps(a, b); }
inline Float4 max(Float4 a, Float4 b) { return _mm_max_ps(a, b); }
inline Byte16 min(Byte16 a, Byte16 b) { return as<Byte16>(_mm_min_epu8(as<__m128i>(a), as<__m128i>(b))); }
inline Float4 sqrt(Float4 lanes) { return _mm_sqrt_ps(lanes); }
inline Int4 truncate(Float4 lanes) { return as<Int4>(_mm_cvttps_epi32(lanes)); }
inline unsigned mask_bits(Int4 low, Int4 high) {
    return static_cast<unsigned>(_mm_movemask_ps(as<Float4>(low)) | _mm_movemask_ps(as<Float4>(high)) << 4);
}
inline Short8 widen_bytes(const std::uint8_t* eight) {
    return as<Short8>(_mm_unpacklo_epi8(_mm_loadu_si64(eight), _mm_setzero_si128()));
}
inline Short8 pack_to_shorts(Int4 a, Int4 b) { return as<Short8>(_mm_packs_epi32(as<__m128i>(a), as<__m128i>(b))); }
inline Byte16 pack_to_signed(Short8 a, Short8 b) { return as<Byte16>(_mm_packs_epi16(as<__m128i>(a), as<__m128i>(b))); }
inline Byte16 pack_to_unsigned(Short8 a, Short8 b) {
    return as<Byte16>(_mm_packus_epi16(as<__m128i>(a), as<__m128i>(b)));
}

#elif defined(CLEAVE_BASELINE_NEON)

// NEON's own minimum and maximum give NaN where either operand is NaN, which would lose rays in the slab test.
inline Float4 min(Float4 a, Float4 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
inline Float4 max(Float4 a, Float4 b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
inline Byte16 min(Byte16 a, Byte16 b) { return vminq_u8(a, b); }
inline Float4 sqrt(Float4 lanes) { return vsqrtq_f32(lanes); }
inline Int4 truncate(Float4 lanes) { return vcvtq_s32_f32(lanes); }
inline unsigned mask_bits(Int4 low, Int4 high) {
    return static_cast<unsigned>(vaddvq_s32((low & Int4{1, 2, 4, 8}) | (high & Int4{16, 32, 64, 128})));
}
inline Short8 widen_bytes(const std::uint8_t* eight) { return as<Short8>(vmovl_u8(vld1_u8(eight))); }
inline Short8 pack_to_shorts(Int4 a, Int4 b) { return vqmovn_high_s32(vqmovn_s32(a), b); }
inline Byte16 pack_to_signed(Short8 a, Short8 b) { return as<Byte16>(vqmovn_high_s16(vqmovn_s16(a), b)); }
inline Byte16 pack_to_unsigned(Short8 a, Short8 b) { return vqmovun_high_s16(vqmovun_s16(a), b); }

#elif defined(CLEAVE_BASELINE_WASM)

// The "pseudo" minimum and maximum give their first operand for NaN, so the operands change places.
inline Float4 min(Float4 a, Float4 b) { return as<Float4>(wasm_f32x4_pmin(as<v128_t>(b), as<v128_t>(a))); }
inline Float4 max(Float4 a, Float4 b) { return as<Float4>(wasm_f32x4_pmax(as<v128_t>(b), as<v128_t>(a))); }
inline Byte16 min(Byte16 a, Byte16 b) { return as<Byte16>(wasm_u8x16_min(as<v128_t>(a), as<v128_t>(b))); }
inline Float4 sqrt(Float4 lanes) { return as<Float4>(wasm_f32x4_sqrt(as<v128_t>(lanes))); }
inline Int4 truncate(Float4 lanes) { return wasm_i32x4_trunc_sat_f32x4(as<v128_t>(lanes)); }
inline unsigned mask_bits(Int4 low, Int4 high) { return wasm_i16x8_bitmask(wasm_i16x8_narrow_i32x4(low, high)); }
inline Short8 widen_bytes(const std::uint8_t* eight) { return as<Short8>(wasm_u16x8_load8x8(eight)); }
inline Short8 pack_to_shorts(Int4 a, Int4 b) { return as<Short8>(wasm_i16x8_narrow_i32x4(a, b)); }
inline Byte16 pack_to_signed(Short8 a, Short8 b) {
    return as<Byte16>(wasm_i8x16_narrow_i16x8(as<v128_t>(a), as<v128_t>(b)));
}
inline Byte16 pack_to_unsigned(Short8 a, Short8 b) {
    return as<Byte16>(wasm_u8x16_narrow_i16x8(as<v128_t>(a), as<v128_t>(b)));
}

#endif

}  // namespace cleave::simd::vector128
