// Opens a kernel's code: see lanes.hpp.
#ifdef CLEAVE_KERNEL_FOR_AVX2
#include "cleave/simd/avx2_begin.inc"
#endif
