#pragma once

#include <atomic>
#include <cstddef>
#include <exception>

namespace cleave {

// Thrown out of work whose Progress was cancelled.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

// Lets another thread watch long work and stop it.
class Progress {
public:
    Progress() = default;
    // For one step of some larger work. The step reports from 0 to 1 as usual, which moves `whole` from `from` to `to`;
    // if those are equal, it leaves `whole` where it is. It is cancelled with `whole`, which may be null
    // and must otherwise outlive it.
    Progress(Progress* whole, float from, float to) : whole_(whole), from_(from), to_(to) {}

    float fraction() const { return fraction_.load(std::memory_order_relaxed); }
    void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
    bool cancelled() const {
        return cancelled_.load(std::memory_order_relaxed) || (whole_ != nullptr && whole_->cancelled());
    }

    // The work itself calls this. It records how much is done, from 0 to 1, and throws Cancelled once asked to stop.
    void report(float fraction) {
        fraction_.store(fraction, std::memory_order_relaxed);
        if (whole_ != nullptr && from_ != to_) whole_->report(from_ + (to_ - from_) * fraction);
        throw_if_cancelled();
    }
    // The same, for `done` of `count` items. `count` must be above 0.
    void report(std::size_t done, std::size_t count) { report(static_cast<float>(done) / static_cast<float>(count)); }
    // For work that has no fraction to report. Like report(), it lets the page run when the work is in a browser.
    void throw_if_cancelled() const;

private:
    std::atomic<float> fraction_{0};
    std::atomic<bool> cancelled_{false};
    Progress* whole_ = nullptr;
    float from_ = 0;
    float to_ = 1;
};

}  // namespace cleave
