// Closes what kernel_begin.inc opened.
#if defined(CLEAVE_LANES_AVX2) && defined(__clang__)
#pragma clang attribute pop
#elif defined(CLEAVE_LANES_AVX2)
#pragma GCC pop_options
#endif
