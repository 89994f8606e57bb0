// What the compiler offers beyond standard C++. Each hint does nothing on a compiler that lacks it.
#pragma once

#ifdef __GNUC__
#define CLEAVE_PRAGMA(text) _Pragma(#text)
// These three go in front of a function. CLEAVE_FLATTEN inlines every call that the function makes.
#define CLEAVE_ALWAYS_INLINE [[gnu::always_inline]]
#define CLEAVE_NOINLINE [[gnu::noinline]]
#define CLEAVE_FLATTEN [[gnu::flatten]]
// This goes in front of a loop.
#define CLEAVE_UNROLL(times) CLEAVE_PRAGMA(GCC unroll times)
#else
#define CLEAVE_ALWAYS_INLINE
#define CLEAVE_NOINLINE
#define CLEAVE_FLATTEN
#define CLEAVE_UNROLL(times)
#endif

// The vector instructions that every processor of the target has. Defining CLEAVE_SCALAR_LANES turns them off.
#if defined(__GNUC__) && !defined(CLEAVE_SCALAR_LANES)
#if defined(__SSE2__)
#define CLEAVE_BASELINE_SSE2
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define CLEAVE_BASELINE_NEON
#elif defined(__wasm_simd128__)
#define CLEAVE_BASELINE_WASM
#endif
#endif

#if defined(CLEAVE_BASELINE_SSE2) || defined(CLEAVE_BASELINE_NEON) || defined(CLEAVE_BASELINE_WASM)
#define CLEAVE_BASELINE_HAS_VECTORS
#endif

namespace cleave::simd {

// Starts loading the cache line at an address, without waiting for it.
CLEAVE_ALWAYS_INLINE inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

}  // namespace cleave::simd
