// A web page has one thread, which long work shares with the page. On other systems these functions add nothing.
#pragma once

#include <chrono>
#include <cstddef>

namespace cleave {

#ifdef __EMSCRIPTEN__

inline void (*progress_check_hook)() = nullptr;
// How long the running fiber has given way to the page, in all. It is zero outside a fiber.
inline std::chrono::steady_clock::duration fiber_time_asleep{};

inline void give_way_to_page() {
    if (progress_check_hook != nullptr) progress_check_hook();
}

inline std::chrono::steady_clock::time_point working_time() {
    return std::chrono::steady_clock::now() - fiber_time_asleep;
}

#else

// Long work calls this whenever it checks its Progress.
inline void give_way_to_page() {}
// A wall clock that stands still while the work has given way.
inline std::chrono::steady_clock::time_point working_time() { return std::chrono::steady_clock::now(); }

#endif

// For a loop of small steps that has no Progress to check.
inline void give_way_now_and_then(std::size_t step) {
    constexpr std::size_t kStepsPerTurn = 1 << 16;
    if (step % kStepsPerTurn == kStepsPerTurn - 1) give_way_to_page();
}

}  // namespace cleave
