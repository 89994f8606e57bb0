// Lets the functions that follow use AVX2, up to avx2_end.inc. This is a file and not a macro, since GCC 15 loses the
// tokens around a target _Pragma.
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,popcnt")
#endif
