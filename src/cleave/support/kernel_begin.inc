// Opens a kernel: see lanes.hpp. A file and not a macro, since GCC 15 loses the tokens around a target _Pragma.
#if defined(CLEAVE_LANES_AVX2) && defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,popcnt"))), apply_to = function)
#elif defined(CLEAVE_LANES_AVX2)
#pragma GCC push_options
#pragma GCC target("avx2,bmi,popcnt")
#endif
