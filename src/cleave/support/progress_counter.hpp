#pragma once

#include <mutex>

#include "cleave/support/progress.hpp"

namespace cleave {

// Adds up the work that several threads finish, in any unit, and reports the share of the total to a Progress.
class ProgressCounter {
public:
    ProgressCounter(Progress& progress, double total) : progress_(progress), total_(total) {}

    // Throws Cancelled once the work has been cancelled.
    void add(double work) {
        // The report is made under the lock, or a thread with an older sum could move the bar backward.
        const std::lock_guard lock(mutex_);
        done_ += work;
        progress_.report(done_ < total_ ? static_cast<float>(done_ / total_) : 1.0F);
    }

private:
    Progress& progress_;
    double total_;
    std::mutex mutex_;
    double done_ = 0;
};

}  // namespace cleave
