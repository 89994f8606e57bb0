// Closes what kernel_begin.inc opened.
#ifdef CLEAVE_KERNEL_FOR_AVX2
#include "cleave/simd/avx2_end.inc"
#endif
