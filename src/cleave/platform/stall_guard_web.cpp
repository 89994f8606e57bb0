#include <algorithm>

#include "cleave/platform/browser.hpp"
#include "cleave/platform/shared_thread.hpp"
#include "cleave/platform/stall_guard.hpp"
#include "cleave/support/stopwatch.hpp"

namespace cleave {
namespace {

// Work runs for this long to show its pace. It goes on only while what is left of it looks no longer.
constexpr double kTrialSeconds = 0.5;
// Work that has reported nothing yet is taken to be this far along.
constexpr double kLeastFraction = 0.05;

// Such a browser runs one job at a time.
StallGuard* active_guard = nullptr;
Stopwatch guarded_time;

double guarded_seconds() { return guarded_time.milliseconds() / 1e3; }

}  // namespace

StallGuard::StallGuard(Progress& progress) : progress_(progress) {
    if (can_switch_stacks()) return;
    active_guard = this;
    guarded_time = {};
    progress_check_hook = [] {
        if (active_guard == nullptr || active_guard->progress_.cancelled()) return;
        const double spent = guarded_seconds();
        const double needed = spent / std::max<double>(active_guard->progress_.fraction(), kLeastFraction);
        if (spent > kTrialSeconds && needed - spent > kTrialSeconds) active_guard->cancel(needed);
    };
}

StallGuard::~StallGuard() { active_guard = nullptr; }

void StallGuard::expect_step(double seconds) {
    if (active_guard == nullptr || seconds <= 2 * kTrialSeconds) return;
    active_guard->cancel(guarded_seconds() + seconds);
    throw Cancelled();
}

}  // namespace cleave
