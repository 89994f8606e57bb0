#pragma once

#include <chrono>

#include "cleave/platform/shared_thread.hpp"

namespace cleave {

// Measures the wall-clock time since its construction. In a browser, that leaves out the time for which it was paused.
class Stopwatch {
public:
    double milliseconds() const { return std::chrono::duration<double, std::milli>(working_time() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = working_time();
};

}  // namespace cleave
