#pragma once

#include <atomic>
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
    float fraction() const { return fraction_.load(std::memory_order_relaxed); }
    void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
    bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

    // For the work itself: records how much is done, from 0 to 1, and throws Cancelled once asked to stop.
    void report(float fraction) {
        fraction_.store(fraction, std::memory_order_relaxed);
        if (cancelled()) throw Cancelled();
    }

private:
    std::atomic<float> fraction_{0};
    std::atomic<bool> cancelled_{false};
};

}  // namespace cleave
