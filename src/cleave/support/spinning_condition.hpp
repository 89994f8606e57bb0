#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "cleave/support/stopwatch.hpp"

namespace cleave {

// A condition variable that polls briefly before it sleeps. A build runs many short loops in a row, and a thread that
// slept between them would wake too late to help. As with any condition variable, wait() may return spuriously.
class SpinningCondition {
public:
    // Call these with the mutex held.
    void notify_one() {
        ++notifications_;
        sleepers_.notify_one();
    }
    void notify_all() {
        ++notifications_;
        sleepers_.notify_all();
    }

    void wait(std::unique_lock<std::mutex>& lock) {
        constexpr double kSpinMilliseconds = 0.2;
        const unsigned seen = notifications_;
        lock.unlock();
        for (const Stopwatch watch; notifications_ == seen && watch.milliseconds() < kSpinMilliseconds;)
            std::this_thread::yield();
        lock.lock();
        if (notifications_ == seen) sleepers_.wait(lock);
    }

private:
    std::atomic<unsigned> notifications_{0};
    std::condition_variable sleepers_;
};

}  // namespace cleave
