#include "cleave/support/thread_pool.hpp"

#include <system_error>
#include <thread>
#include <utility>

namespace cleave {

void ThreadPool::set_max_threads(unsigned count) {
    const std::lock_guard lock(mutex_);
    max_threads_ = count;
    changed_.notify_all();
}

void ThreadPool::submit(std::function<void()> task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    changed_.notify_one();
    if (tasks_.size() <= threads_ - busy_threads_ || threads_ >= max_threads_) return;
    try {
        std::thread(&ThreadPool::run_worker, this).detach();
        ++threads_;
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
        // The system has no thread to spare. A loop's caller does whatever others do not, so the result is the same.
    }
}

void ThreadPool::run_worker() {
    std::unique_lock lock(mutex_);
    while (threads_ <= max_threads_) {
        if (tasks_.empty()) {
            changed_.wait(lock);
            continue;
        }
        const std::function<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        ++busy_threads_;
        lock.unlock();
        task();
        lock.lock();
        --busy_threads_;
    }
    --threads_;
    // This thread may have been woken for a task, which another must now take.
    changed_.notify_one();
}

}  // namespace cleave
