// Holds each implementation of simd/lanes.hpp against plain arithmetic, and tests how one is chosen.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <vector>

#include "cleave/simd/compiler.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/simd/scalar.hpp"
#include "cleave/support/random.hpp"

#ifdef CLEAVE_BASELINE_HAS_VECTORS
#include "cleave/simd/halves.hpp"
#endif
#if defined(__x86_64__) && defined(__GNUC__)
#define CLEAVE_TEST_AVX2
#include "cleave/simd/avx2.hpp"
#endif

namespace cleave {
namespace {

std::uint32_t float_pattern(float value) { return std::isnan(value) ? ~0U : std::bit_cast<std::uint32_t>(value); }

// Mostly the values on which instruction sets differ.
std::vector<float> awkward_floats(std::size_t count, Random& random) {
    using Limits = std::numeric_limits<float>;
    const std::vector<float> special{0.0F,
                                     -0.0F,
                                     1.0F,
                                     -1.0F,
                                     Limits::quiet_NaN(),
                                     Limits::infinity(),
                                     -Limits::infinity(),
                                     Limits::denorm_min(),
                                     Limits::max(),
                                     -3e9F};
    std::vector<float> values(count);
    for (float& value : values) {
        const std::uint32_t choice = random.below(15);
        value = choice < special.size() ? special[choice] : random.between(-300, 300);
    }
    return values;
}

// Of every size up to 2^29, so that narrowing both fits and saturates.
std::vector<std::int32_t> awkward_ints(std::size_t count, Random& random) {
    std::vector<std::int32_t> values(count);
    for (std::int32_t& value : values) {
        const std::uint32_t shift = 2 + random.below(30);
        value = static_cast<std::int32_t>(random.next()) >> shift;
    }
    return values;
}

namespace scalar_checks {
using namespace simd::scalar;
#include "lanes_checks.inc"
}  // namespace scalar_checks

TEST(Lanes, ScalarFallbackMatchesPlainArithmetic) { scalar_checks::check_every_operation(); }

#ifdef CLEAVE_BASELINE_HAS_VECTORS
namespace halves_checks {
using namespace simd::halves;
#include "lanes_checks.inc"  // NOLINT(readability-duplicate-include)
}  // namespace halves_checks

TEST(Lanes, BaselineVectorsMatchPlainArithmetic) { halves_checks::check_every_operation(); }
#endif

#ifdef CLEAVE_TEST_AVX2
namespace avx2_checks {
using namespace simd::avx2;
// clang-format off
#include "cleave/simd/avx2_begin.inc"
#include "lanes_checks.inc"  // NOLINT(readability-duplicate-include)
#include "cleave/simd/avx2_end.inc"
// clang-format on
}  // namespace avx2_checks

TEST(Lanes, Avx2MatchesPlainArithmetic) {
    if (!use_avx2()) GTEST_SKIP() << "the AVX2 kernels are not in use";
    avx2_checks::check_every_operation();
}
#endif

std::string baseline_kernel_name() {
    force_baseline_kernels(true);
    const std::string_view name = kernel_name();
    force_baseline_kernels(false);
    return std::string(name);
}

TEST(KernelChoice, ForcingTheBaselineChangesTheNameUntilItIsUndone) {
    const std::string_view at_startup = kernel_name();
    const std::vector<std::string> baselines{"sse2", "neon", "wasm", "scalar"};
    EXPECT_EQ(std::ranges::count(baselines, baseline_kernel_name()), 1);
    EXPECT_EQ(kernel_name(), at_startup);
    EXPECT_EQ(at_startup == "avx2", use_avx2());
}

TEST(KernelChoice, FollowsEveryValueThatTheMachineCanRun) {
    const auto expect_choice = [](std::string_view setting, bool avx2_available, bool avx2_chosen) {
        const KernelChoice choice = choose_kernels(setting, avx2_available);
        EXPECT_EQ(choice.avx2, avx2_chosen) << setting;
        EXPECT_EQ(choice.warning, std::nullopt) << setting;
    };
    for (const bool available : {false, true}) {
        expect_choice("", available, available);
        expect_choice("baseline", available, false);
        expect_choice(baseline_kernel_name(), available, false);
    }
    expect_choice("avx2", true, true);
}

TEST(KernelChoice, WarnsOfAnyOtherValueAndTakesTheFastest) {
    const KernelChoice unknown = choose_kernels("basline", true);
    EXPECT_TRUE(unknown.avx2);
    EXPECT_EQ(
        unknown.warning,
        "CLEAVE_SIMD=basline is ignored, and the avx2 kernels are used; on this machine it can be baseline or avx2");

    const KernelChoice unavailable = choose_kernels("avx2", false);
    EXPECT_FALSE(unavailable.avx2);
    EXPECT_TRUE(
        unavailable.warning.value_or("").starts_with("CLEAVE_SIMD=avx2 is ignored, and the " + baseline_kernel_name()));
}

}  // namespace
}  // namespace cleave
