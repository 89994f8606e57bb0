#pragma once

#include <deque>
#include <functional>
#include <mutex>

#include "cleave/support/spinning_condition.hpp"

namespace cleave {

// The queue of tasks behind parallel_for, when the caller has set no TaskScheduler. Its threads are detached, so a pool
// that has been given a task must never be destroyed.
class ThreadPool {
public:
    // Surplus threads end once they have finished their current task.
    void set_max_threads(unsigned count);

    // Starts a thread only if no idle one can take the task.
    void submit(std::function<void()> task);

private:
    void run_worker();

    std::mutex mutex_;
    SpinningCondition changed_;
    std::deque<std::function<void()>> tasks_;
    unsigned max_threads_ = 0;
    unsigned threads_ = 0;
    unsigned busy_threads_ = 0;
};

}  // namespace cleave
