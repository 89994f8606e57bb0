#include "cleave/support/parallel.hpp"

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <thread>
#include <vector>

#include "cleave/platform/cores.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/threads.hpp"
#include "support/many_threads.hpp"

namespace cleave::testing {
namespace {

// Waits for another thread. The time limit only turns a hang into a failure.
bool eventually(const auto& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!condition() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    return condition();
}

// Runs a loop whose iterations wait for each other, so it returns true only if that many threads ran at once.
bool threads_meet(unsigned threads) {
    std::atomic<unsigned> arrived = 0;
    std::atomic<bool> met = true;
    parallel_for(threads, [&](std::size_t) {
        ++arrived;
        if (!eventually([&] { return arrived == threads; })) met = false;
    });
    return met;
}

// Counts the leaves of a ternary tree of nested loops, without atomics, so that the thread sanitizer checks the joins.
int count_leaves(int depth) {
    if (depth == 0) return 1;
    std::array<int, 3> counts{};
    parallel_for(counts.size(), [&](std::size_t i) { counts[i] += count_leaves(depth - 1); });
    return counts[0] + counts[1] + counts[2];
}

void expect_loops_work() {
    std::vector<int> calls(1000);
    parallel_chunks(calls.size(), 7, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) ++calls[i];
    });
    EXPECT_EQ(calls, std::vector<int>(1000, 1));
    std::vector<std::jthread> callers(3);
    for (std::jthread& caller : callers) caller = std::jthread([] { EXPECT_EQ(count_leaves(7), 2187); });
}

class Loops : public ::testing::Test {
    void TearDown() override {
        set_task_scheduler({});
        set_thread_limit(0);
    }
};

TEST_F(Loops, NestAndServeSeveralCallersOnThePool) {
    expect_loops_work();
    EXPECT_EQ(thread_count(), usable_cores());
    EXPECT_TRUE(threads_meet(usable_cores()));
}

TEST_F(Loops, UseAsManyWorkersAsTheSchedulerOffers) {
    const ManyThreads threads(5);
    expect_loops_work();
    EXPECT_EQ(thread_count(), 6U);
    EXPECT_TRUE(threads_meet(6));
}

TEST_F(Loops, WorkWithASchedulerThatRunsTasksAtOnce) {
    set_task_scheduler({3, [](const std::function<void()>& task) { task(); }});
    expect_loops_work();
}

TEST_F(Loops, NeverWaitForATaskToStartNorSubmitMoreThanAllowed) {
    for (const unsigned limit : {0U, 1U, 3U}) {
        std::mutex mutex;
        std::vector<std::function<void()>> late;
        set_thread_limit(limit);
        set_task_scheduler({4, [&](std::function<void()> task) {
                                const std::lock_guard lock(mutex);
                                late.push_back(std::move(task));
                            }});
        expect_loops_work();
        EXPECT_EQ(late.size(), limit == 0 ? 4 : limit - 1);
        for (const auto& task : late) task();
        set_task_scheduler({});
    }
}

TEST_F(Loops, AWaitingCallerHelpsWithTheLoopsNestedInItsOwn) {
    const ManyThreads threads(1);
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<int> arrived = 0;
    parallel_for(2, [&](std::size_t) {
        ++arrived;
        EXPECT_TRUE(eventually([&] { return arrived == 2; }));
        if (std::this_thread::get_id() != caller) {
            EXPECT_TRUE(threads_meet(2));
        }
    });
}

TEST_F(Loops, AWaitingCallerLeavesOtherCallersLoopsAlone) {
    const ManyThreads threads(1);
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<int> arrived = 0;
    std::atomic<int> taken_by_caller = 0;
    parallel_for(2, [&](std::size_t) {
        ++arrived;
        EXPECT_TRUE(eventually([&] { return arrived == 2; }));
        if (std::this_thread::get_id() == caller) return;
        std::jthread([&] {
            parallel_for(20, [&](std::size_t) {
                taken_by_caller += std::this_thread::get_id() == caller ? 1 : 0;
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            });
        }).join();
    });
    EXPECT_EQ(taken_by_caller, 0);
}

TEST_F(Loops, RethrowTheFirstExceptionOnceAllIterationsHaveEnded) {
    const ManyThreads threads(1);
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<int> started = 0;
    std::atomic<bool> caller_has_started = false;
    try {
        parallel_for(100, [&](std::size_t) {
            ++started;
            if (std::this_thread::get_id() != caller) {
                EXPECT_TRUE(eventually([&] { return caller_has_started.load(); }));
                throw Error("first");
            }
            caller_has_started = true;
            // The worker's task ends only after its exception has been recorded.
            EXPECT_TRUE(eventually([&] { return threads.finished_tasks() == 1; }));
            throw Error("second");
        });
        ADD_FAILURE() << "nothing was thrown";
    } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "first");
    }
    EXPECT_EQ(started, 2);
    EXPECT_EQ(count_leaves(5), 243);
}

TEST_F(Loops, ReportASchedulerThatFails) {
    EXPECT_THROW(set_task_scheduler({.workers = 2}), Error);
    set_task_scheduler({2, [](const std::function<void()>&) { throw Error("the queue is full"); }});
    for (int attempt = 0; attempt < 3; ++attempt) EXPECT_THROW(count_leaves(2), Error);
}

// Each of these runs in a new process, where the pool has not started.
class FreshProcess : public ::testing::Test {
    void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

#ifdef __linux__
std::ptrdiff_t threads_of_process() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), std::filesystem::directory_iterator());
}

// Returns the number of the first step that goes wrong, or 0.
int check_threads_of_pool() {
    // The thread sanitizer starts a thread of its own along with the first other one, so start one before counting.
    std::atomic<bool> done = false;
    std::thread other([&] { done.wait(false); });
    const std::ptrdiff_t before = threads_of_process();
    const auto pool_threads = [&] { return threads_of_process() - before; };
    const int step = [&] {
        parallel_for(1, [](std::size_t) {});
        if (thread_count() != usable_cores() || pool_threads() != 0) return 1;
        set_thread_limit(1);
        if (count_leaves(6) != 729 || pool_threads() != 0) return 2;
        set_thread_limit(1000);
        if (!threads_meet(usable_cores()) || count_leaves(6) != 729 || pool_threads() != usable_cores() - 1) return 3;
        set_thread_limit(1);
        if (!eventually([&] { return pool_threads() == 0; })) return 4;
        set_thread_limit(0);
        return threads_meet(usable_cores()) ? 0 : 5;
    }();
    done = true;
    done.notify_one();
    other.join();
    return step;
}

TEST_F(FreshProcess, HasOnlyTheThreadsThatAreNeededAndAllowed) {
    EXPECT_EXIT(std::exit(check_threads_of_pool()), ::testing::ExitedWithCode(0), "");
}
#endif

TEST_F(FreshProcess, ExitsWhileLoopsRunAndMayRunThemAsItExits) {
    const auto exit_in_mid_loop = [] {
        std::atexit([] {
            if (count_leaves(5) != 243) std::_Exit(1);
        });
        static std::atomic<bool> started = false;
        std::thread([] {
            parallel_for(2, [](std::size_t) {
                started = true;
                std::this_thread::sleep_for(std::chrono::hours(1));
            });
        }).detach();
        std::exit(eventually([] { return started.load(); }) ? 0 : 2);
    };
    EXPECT_EXIT(exit_in_mid_loop(), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace cleave::testing
