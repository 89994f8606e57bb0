// What a web page has in place of threads and a disk. The functions exist only there, so call them under
// `if constexpr (kInBrowser)`.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>

namespace cleave {

#ifdef __EMSCRIPTEN__
inline constexpr bool kInBrowser = true;
#else
inline constexpr bool kInBrowser = false;
#endif

// Runs `work` on a fiber: a stack of its own, which shares the page's one thread. The fiber runs for `first_slice`
// within this call, and from then on in short slices between the browser's events. It gives way only where it checks a
// Progress or calls sleep_fiber(). `work` must not throw.
//
// In a browser that cannot switch stacks, `work` runs to its end within this call.
void start_fiber(std::function<void()> work, std::chrono::duration<double> first_slice);

bool can_switch_stacks();
// False outside a fiber, and in a browser that cannot switch stacks.
bool can_sleep();
// Lets the page run for at least this long. Returns at once unless can_sleep().
void sleep_fiber(std::chrono::milliseconds time);

// Files are written to the page's memory. This gives a finished one to the user, as a download.
void deliver_file(const std::filesystem::path& path);

}  // namespace cleave
