#include <gtest/gtest.h>

#include <atomic>
#include <list>

#include "cleave/support/error.hpp"
#include "jobs/derived.hpp"

namespace cleave {
namespace {

// Work on a negative number goes on until the gate opens; on 13 it fails.
std::atomic<bool> gate_open;
std::atomic<int> works_begun;

int doubled(const int& number, Progress& progress) {
    ++works_begun;
    while (number < 0 && !gate_open) {
        progress.report(0.5F);
        std::this_thread::yield();
    }
    if (number == 13) throw Error("unlucky");
    return number * 2;
}

class BackgroundJobs : public ::testing::Test {
protected:
    BackgroundJobs() {
        gate_open = false;
        works_begun = 0;
    }

    void settle() const {
        while (jobs.activity()) std::this_thread::yield();
    }

    static void wait_until_begun(int count) {
        while (works_begun < count) std::this_thread::yield();
    }

    Jobs jobs{[] {}};
    Derived<int, int> value{jobs, "Doubling", Pace::optional, doubled};
};

TEST(BlockingJobs, AnswerAtOnceOnlyWhenInputsChangeAndThrowToTheCaller) {
    Jobs jobs;
    Derived<int, int> value(jobs, "Doubling", Pace::awaited, doubled);
    const Shared<int> first = value.current(2);
    EXPECT_EQ(*first, 4);
    EXPECT_EQ(value.current(2), first);
    EXPECT_THROW(value.current(13), Error);
}

TEST_F(BackgroundJobs, TheOldValueStaysAndANewerRequestCancelsTheOlder) {
    value.latest(1);
    settle();
    EXPECT_EQ(*value.latest(-1), 2);
    EXPECT_EQ(value.current(-1), nullptr);
    wait_until_begun(2);
    value.latest(3);
    settle();
    EXPECT_EQ(*value.current(3), 6);
    EXPECT_TRUE(jobs.take_errors().empty());
}

TEST_F(BackgroundJobs, TrailingWorkFinishesAndThenTakesOnlyTheLastRequest) {
    Derived<int, int> trailing(jobs, "Doubling", Pace::trailing, doubled);
    trailing.latest(-1);
    wait_until_begun(1);
    trailing.latest(2);
    trailing.latest(3);
    EXPECT_EQ(works_begun, 1);
    gate_open = true;
    settle();
    EXPECT_EQ(*trailing.current(3), 6);
    EXPECT_EQ(works_begun, 2);
}

TEST_F(BackgroundJobs, CancelledWorkStaysStoppedUntilRetried) {
    value.latest(-4);
    jobs.cancel_activity();
    gate_open = true;
    EXPECT_EQ(value.latest(-4), nullptr);
    EXPECT_EQ(jobs.stopped(), "Doubling");
    jobs.retry();
    value.latest(-4);
    settle();
    EXPECT_EQ(*value.current(-4), -8);
}

TEST_F(BackgroundJobs, AFailureIsToldOnce) {
    value.latest(13);
    settle();
    EXPECT_EQ(value.latest(13), nullptr);
    EXPECT_EQ(jobs.take_errors(), std::vector<std::string>{"unlucky"});
    EXPECT_EQ(works_begun, 1);
}

TEST_F(BackgroundJobs, WorkThatNoFrameWantsIsDroppedButATaskGoesOn) {
    Task<int> task(jobs, "Running");
    task.start([](Progress& progress) { return doubled(-5, progress); });
    value.latest(-1);
    jobs.begin_frame();
    jobs.drop_unwanted();
    EXPECT_EQ(jobs.activity()->label, "Running");
    gate_open = true;
    settle();
    EXPECT_EQ(value.made(), nullptr);
    EXPECT_EQ(*task.take(), -10);
    EXPECT_EQ(task.take(), nullptr);
}

TEST_F(BackgroundJobs, ShareAFewThreadsAndAFullLaneHoldsUpNoOther) {
    std::list<Derived<int, int>> many;
    for (int i = 0; i < 20; ++i) many.emplace_back(jobs, "Doubling", Pace::optional, doubled).latest(-1);
    const auto lane = static_cast<int>(Jobs::kThreadsInLane[1]);
    wait_until_begun(lane);
    Task<int> task(jobs, "Running");
    task.start([](Progress& progress) { return doubled(1, progress); });
    task.wait();
    EXPECT_EQ(works_begun, lane + 1);
    gate_open = true;
    settle();
    for (Derived<int, int>& each : many) EXPECT_EQ(*each.current(-1), -2);
}

TEST_F(BackgroundJobs, NothingOutlivesItsModel) {
    value.latest(1);
    settle();
    jobs.forget();
    EXPECT_EQ(value.latest(-1), nullptr);
}

}  // namespace
}  // namespace cleave
