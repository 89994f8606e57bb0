// Choosing between the two builds of a vector kernel.
//
// A file named *_kernel.cpp is compiled twice: into cleave::portable for any processor, and into cleave::avx2. Its
// header declares each function with CLEAVE_KERNEL, and callers pick one with CLEAVE_DISPATCH. The two round alike,
// so the choice changes no answer. lanes.hpp has what the kernel itself is written with.
#pragma once

namespace cleave {

bool use_avx2();

// For tests, which hold the two builds against each other.
void force_portable_kernels(bool force);

}  // namespace cleave

#define CLEAVE_KERNEL(...) \
    namespace portable {   \
    __VA_ARGS__;           \
    }                      \
    namespace avx2 {       \
    __VA_ARGS__;           \
    }

#define CLEAVE_DISPATCH(function) (::cleave::use_avx2() ? ::cleave::avx2::function : ::cleave::portable::function)
