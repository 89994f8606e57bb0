#include "cleave/support/simd.hpp"

#include <atomic>

namespace cleave {
namespace {

bool processor_has_avx2() {
#if defined(__x86_64__)
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

std::atomic<bool> avx2_chosen{processor_has_avx2()};

}  // namespace

bool use_avx2() { return avx2_chosen.load(std::memory_order_relaxed); }
void force_portable_kernels(bool force) { avx2_chosen = !force && processor_has_avx2(); }

}  // namespace cleave
