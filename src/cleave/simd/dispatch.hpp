// Chooses between the two builds of each vector kernel.
//
// A file named *_kernel.cpp is compiled into cleave::baseline, with the instructions that every processor of its family
// has. On x86-64 it is compiled again into cleave::avx2. Its header declares each function with CLEAVE_KERNEL, and
// callers pick a build with CLEAVE_DISPATCH. The two round alike, so the choice changes no answer. lanes.hpp has what
// the kernel itself is written with.
//
// The fastest build that the processor can run is used, unless the environment has CLEAVE_SIMD=baseline.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cleave {

// The instructions of the kernels in use: "avx2", "sse2", "neon", "wasm" or "scalar".
std::string_view kernel_name();

// A sentence for the user, if CLEAVE_SIMD has a value that cannot be followed.
std::optional<std::string> kernel_choice_warning();

bool use_avx2();

// For the tests and the benchmark, which compare the two builds. False restores the choice made at startup.
void force_baseline_kernels(bool force);

struct KernelChoice {
    bool avx2 = false;
    std::optional<std::string> warning;
};

// What a value of CLEAVE_SIMD leads to. It may be empty, "baseline", or a name that kernel_name() can give here.
KernelChoice choose_kernels(std::string_view setting, bool avx2_available);

}  // namespace cleave

#define CLEAVE_KERNEL(...) \
    namespace baseline {   \
    __VA_ARGS__;           \
    }                      \
    namespace avx2 {       \
    __VA_ARGS__;           \
    }

// kernels.cmake defines CLEAVE_HAS_AVX2_KERNELS where it compiles them.
#ifdef CLEAVE_HAS_AVX2_KERNELS
#define CLEAVE_DISPATCH(function) (::cleave::use_avx2() ? ::cleave::avx2::function : ::cleave::baseline::function)
#else
#define CLEAVE_DISPATCH(function) (::cleave::baseline::function)
#endif
