// This model is large enough for the builder's tasks to nest, so that the thread sanitizer can find a race in them.
#include <gtest/gtest.h>

#include "cleave/trees.hpp"
#include "support/many_threads.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

TEST(BspInParallel, GivesWhatOneThreadGives) {
    const Mesh mesh = landscape(66);
    for (const BspSettings& settings : {BspSettings{}, BspSettings{.max_corners = 4},
                                        BspSettings{.splitter = Splitter::balanced, .budget_bytes = 1'000'000}}) {
        set_thread_limit(1);
        const Bsp serial = build_bsp(mesh, settings);
        set_thread_limit(0);
        EXPECT_GT(serial.nodes.size(), 1000U);
        EXPECT_EQ(statistics(serial).limited, settings.budget_bytes != kDefaultBudgetBytes);

        Progress progress;
        EXPECT_TRUE(build_bsp(mesh, settings, &progress) == serial);
        const ManyThreads threads(3);
        EXPECT_TRUE(build_bsp(mesh, settings, &progress) == serial);
        EXPECT_GT(threads.submitted_tasks(), 1);
    }
}

}  // namespace
}  // namespace cleave::testing
