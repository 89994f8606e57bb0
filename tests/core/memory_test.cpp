#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "cleave/support/buffer.hpp"
#include "cleave/support/memory_budget.hpp"
#include "cleave/support/progress_counter.hpp"

namespace cleave::testing {
namespace {

TEST(Buffer, StartsOnACacheLineAndReusesItsMemory) {
    for (const std::size_t count : {std::size_t{5}, std::size_t{1} << 20}) {
        Buffer<std::uint32_t> buffer(count);
        const std::uint32_t* const first = buffer.data();
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(first) % 64, 0U);
        buffer[count - 1] = 7;
        EXPECT_EQ(buffer.reset(2), first);
        EXPECT_EQ(buffer.end() - buffer.begin(), 2);

        const Buffer<std::uint32_t> taken = std::exchange(buffer, {});
        EXPECT_EQ(taken.data(), first);
        EXPECT_EQ(taken.capacity(), count);
        EXPECT_NE(buffer.reset(1), first);
    }
}

TEST(MemoryBudget, TheStrictPassRunsOnlyIfTheOptimisticOneExceedsTheLimit) {
    for (const std::size_t limit : {100, 99}) {
        Progress progress;
        std::vector<float> fractions;
        const bool fitted = build_within_budget(limit, 10, &progress, [&](MemoryBudget& budget, Progress& pass) {
            EXPECT_EQ(budget.used(), 10U);
            ProgressCounter(pass, 8).add(4);
            fractions.push_back(progress.fraction());
            budget.charge(90);
            return budget.optimistic();
        });
        EXPECT_EQ(fitted, limit == 100);
        EXPECT_EQ(fractions, (fitted ? std::vector{0.5F} : std::vector{0.5F, 0.75F}));
    }
}

TEST(MemoryBudget, AnAbandonedPassStopsEveryTask) {
    MemoryBudget budget(MemoryBudget::Pass::optimistic, 100, 0);
    EXPECT_THROW(budget.abandon(), MemoryBudget::Exceeded);
    EXPECT_THROW(budget.charge(0), MemoryBudget::Exceeded);
}

}  // namespace
}  // namespace cleave::testing
