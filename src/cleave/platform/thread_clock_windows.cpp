#include <chrono>

#include "cleave/platform/thread_clock.hpp"

namespace cleave {

double thread_milliseconds() {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace cleave
