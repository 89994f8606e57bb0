// Parallel loops, which are all of the library's threading. threads.hpp says where the threads come from.
#pragma once

#include <cstddef>
#include <functional>

namespace cleave {

// Calls work(i) for each i below count, in any order, and returns when all calls have ended. Each is scheduled by
// itself, so it should take at least some microseconds. Loops may nest, and several threads may run loops at once.
// After an exception, the calls that have not started are skipped, and the first exception is rethrown.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

// Calls work(begin, end) for consecutive ranges of `chunk` items, the last one shorter, whatever the thread count.
void parallel_chunks(std::size_t count, std::size_t chunk, const std::function<void(std::size_t, std::size_t)>& work);

// How many threads can work on one loop, the caller's included.
unsigned thread_count();

}  // namespace cleave
