#pragma once

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include "cleave/support/threads.hpp"

namespace cleave::testing {

// While it lives, the library has this many workers besides the caller, however few cores the machine has.
class ManyThreads {
public:
    explicit ManyThreads(unsigned workers) {
        set_task_scheduler({workers, [this](std::function<void()> task) {
                                const std::lock_guard lock(mutex_);
                                threads_.emplace_back([this, task = std::move(task)] {
                                    task();
                                    ++finished_tasks_;
                                });
                                ++submitted_tasks_;
                            }});
    }
    ~ManyThreads() { set_task_scheduler({}); }

    int submitted_tasks() const { return submitted_tasks_; }
    int finished_tasks() const { return finished_tasks_; }

private:
    std::atomic<int> submitted_tasks_ = 0;
    std::atomic<int> finished_tasks_ = 0;
    std::mutex mutex_;
    std::vector<std::jthread> threads_;
};

}  // namespace cleave::testing
