#include "cleave/platform/thread_clock.hpp"
#include "cleave/support/stopwatch.hpp"

namespace cleave {

// A page has no clock of processor time. A stopwatch at least leaves out its frames and its other fibers.
double thread_milliseconds() {
    static const Stopwatch since_first_call;
    return since_first_call.milliseconds();
}

}  // namespace cleave
