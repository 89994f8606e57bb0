// All of the library's threading. Runs serially under the thread sanitizer, to which packaged oneTBB is opaque.
#pragma once

#include <cstddef>
#include <functional>

namespace cleave {

// Calls work(i) for each i below count, each as a task of its own, so a call should be worth some microseconds.
// Calls may nest. The first exception is thrown on.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

// Calls work(begin, end) for consecutive ranges of `chunk` items, the last one shorter, whatever the thread count.
void parallel_chunks(std::size_t count, std::size_t chunk, const std::function<void(std::size_t, std::size_t)>& work);

// How many tasks can run at once.
unsigned thread_count();

}  // namespace cleave
