// In a browser that cannot switch stacks, the page stands still for as long as any work takes. Everywhere else, nothing
// here has any effect.
#pragma once

#include <optional>

#include "cleave/support/progress.hpp"

namespace cleave {

// While it exists, it cancels work that would hold the page up for more than a second, so that the user can be asked.
class StallGuard {
public:
    explicit StallGuard(Progress& progress);
    StallGuard(const StallGuard&) = delete;
    ~StallGuard();

    // Work calls this before a step that never checks its Progress. It throws Cancelled if the step is too long.
    static void expect_step(double seconds);

    // How long all of the work would take. It is set only if the guard has cancelled it.
    std::optional<double> seconds_needed() const { return seconds_needed_; }

private:
    void cancel(double seconds_needed) {
        seconds_needed_ = seconds_needed;
        progress_.cancel();
    }

    Progress& progress_;
    std::optional<double> seconds_needed_;
};

}  // namespace cleave
