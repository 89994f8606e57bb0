#include "cleave/simd/dispatch.hpp"

#include <atomic>
#include <cstdlib>

#include "cleave/simd/compiler.hpp"

namespace cleave {
namespace {

#if defined(CLEAVE_BASELINE_SSE2)
constexpr std::string_view kBaselineName = "sse2";
#elif defined(CLEAVE_BASELINE_NEON)
constexpr std::string_view kBaselineName = "neon";
#elif defined(CLEAVE_BASELINE_WASM)
constexpr std::string_view kBaselineName = "wasm";
#else
constexpr std::string_view kBaselineName = "scalar";
#endif

std::string_view name_of_kernels(bool avx2) { return avx2 ? "avx2" : kBaselineName; }

bool can_run_avx2_kernels() {
#ifdef CLEAVE_HAS_AVX2_KERNELS
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

const KernelChoice& startup_kernel_choice() {
    static const KernelChoice choice = [] {
        const char* const setting = std::getenv("CLEAVE_SIMD");
        return choose_kernels(setting != nullptr ? setting : "", can_run_avx2_kernels());
    }();
    return choice;
}

// A query from another file's static initialiser may still find this false, and then runs the baseline kernels.
std::atomic<bool> avx2_chosen{startup_kernel_choice().avx2};

}  // namespace

KernelChoice choose_kernels(std::string_view setting, bool avx2_available) {
    if (setting == "baseline" || setting == kBaselineName) return {.avx2 = false};
    const std::string fastest(name_of_kernels(avx2_available));
    if (setting.empty() || setting == fastest) return {.avx2 = avx2_available};
    return {.avx2 = avx2_available,
            .warning = "CLEAVE_SIMD=" + std::string(setting) + " is ignored, and the " + fastest +
                       " kernels are used; on this machine it can be baseline or " + fastest};
}

std::string_view kernel_name() { return name_of_kernels(use_avx2()); }
std::optional<std::string> kernel_choice_warning() { return startup_kernel_choice().warning; }
bool use_avx2() { return avx2_chosen.load(std::memory_order_relaxed); }
void force_baseline_kernels(bool force) { avx2_chosen = !force && startup_kernel_choice().avx2; }

}  // namespace cleave
