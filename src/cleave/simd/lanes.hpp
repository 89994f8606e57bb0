// The vector types that a *_kernel.cpp file is written with. dispatch.hpp says how a kernel is built and called.
//
// One interface has three implementations, which give the same bits:
//   scalar.hpp   plain C++ for any compiler. It also documents the interface, so read it first.
//   halves.hpp   pairs of 128-bit registers: SSE2, NEON or WebAssembly
//   avx2.hpp     256-bit registers
//
// After all its includes, a kernel opens the namespace cleave::CLEAVE_KERNEL_NAMESPACE, and puts its code between
// kernel_begin.inc and kernel_end.inc. Only that code may use AVX2, so no inline function that other files share is
// ever compiled with instructions that the processor may lack.
#pragma once

#include "cleave/simd/compiler.hpp"

#if defined(CLEAVE_KERNEL_FOR_AVX2)
#include "cleave/simd/avx2.hpp"
#define CLEAVE_KERNEL_NAMESPACE avx2
#define CLEAVE_LANES_NAMESPACE avx2
#elif defined(CLEAVE_BASELINE_HAS_VECTORS)
#include "cleave/simd/halves.hpp"
#define CLEAVE_KERNEL_NAMESPACE baseline
#define CLEAVE_LANES_NAMESPACE halves
#else
#include "cleave/simd/scalar.hpp"
#define CLEAVE_KERNEL_NAMESPACE baseline
#define CLEAVE_LANES_NAMESPACE scalar
#endif

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
using namespace simd::CLEAVE_LANES_NAMESPACE;
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
