// Eight floats at a time, for *_kernel.cpp files only: see simd.hpp.
//
// After all its includes, a kernel opens its namespace and wraps itself in kernel_begin.inc and kernel_end.inc, as the
// code below does. Only that code may use AVX2, so no inline function that other files share is ever compiled with
// instructions that the processor may lack.
#pragma once

#include <cstdint>
#include <cstring>

#ifdef CLEAVE_KERNEL_FOR_AVX2
#define CLEAVE_KERNEL_NAMESPACE avx2
#else
#define CLEAVE_KERNEL_NAMESPACE portable
#endif

#if defined(CLEAVE_KERNEL_FOR_AVX2) && defined(__x86_64__)
#define CLEAVE_LANES_AVX2
#include <immintrin.h>
#endif

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/support/kernel_begin.inc"

using Floats = float __attribute__((vector_size(32)));
// Also what comparing Floats gives: -1 in a lane for true, 0 for false.
using Ints = std::int32_t __attribute__((vector_size(32)));

inline Floats splat(float x) { return Floats{x, x, x, x, x, x, x, x}; }

#ifdef CLEAVE_LANES_AVX2
// GCC 12 would send a memcpy through the stack.
inline Floats load(const float* eight) { return _mm256_loadu_ps(eight); }
inline void store(float* eight, Floats lanes) { _mm256_storeu_ps(eight, lanes); }
#else
inline Floats load(const float* eight) {
    Floats lanes;
    std::memcpy(&lanes, eight, sizeof lanes);
    return lanes;
}

inline void store(float* eight, Floats lanes) { std::memcpy(eight, &lanes, sizeof lanes); }
#endif

inline Floats abs(Floats x) { return reinterpret_cast<Floats>(reinterpret_cast<Ints>(x) & 0x7FFFFFFF); }

// min and max give b where either is NaN. bits() has bit i set where lane i is true.
#ifdef CLEAVE_LANES_AVX2
inline Floats min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
inline Floats max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
inline unsigned bits(Ints mask) { return static_cast<unsigned>(_mm256_movemask_ps(reinterpret_cast<Floats>(mask))); }
#else
inline Floats min(Floats a, Floats b) { return a < b ? a : b; }
inline Floats max(Floats a, Floats b) { return a > b ? a : b; }
inline unsigned bits(Ints mask) {
    unsigned set = 0;
    for (int lane = 0; lane < 8; ++lane) set |= static_cast<unsigned>(mask[lane] < 0) << lane;
    return set;
}
#endif

#include "cleave/support/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
