#pragma once

#include <chrono>

namespace cleave {

#ifdef __EMSCRIPTEN__
// How long the running fiber has given way to the page, in all. It is zero outside a fiber.
inline std::chrono::steady_clock::duration fiber_time_asleep{};
#endif

// Measures the wall-clock time since its construction. In a browser, that leaves out the time for which it was paused.
class Stopwatch {
public:
    double milliseconds() const { return std::chrono::duration<double, std::milli>(now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;

    static Clock::time_point now() {
#ifdef __EMSCRIPTEN__
        return Clock::now() - fiber_time_asleep;
#else
        return Clock::now();
#endif
    }

    Clock::time_point start_ = now();
};

}  // namespace cleave
