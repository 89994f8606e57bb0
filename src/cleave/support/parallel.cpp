#include "cleave/support/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>

#include "cleave/support/threads.hpp"

#if defined(__SANITIZE_THREAD__)
#define CLEAVE_SERIAL
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define CLEAVE_SERIAL
#endif
#endif

namespace cleave {
namespace {

std::atomic<unsigned> thread_limit{0};

}  // namespace

void set_thread_limit(unsigned threads) {
    static std::mutex mutex;
    static std::optional<tbb::global_control> control;
    const std::lock_guard lock(mutex);
    control.reset();
    if (threads > 0) control.emplace(tbb::global_control::max_allowed_parallelism, threads);
    thread_limit = threads;
}

unsigned thread_count() {
#ifdef CLEAVE_SERIAL
    return 1;
#else
    const auto cores = static_cast<unsigned>(tbb::this_task_arena::max_concurrency());
    const unsigned limit = thread_limit;
    return limit > 0 ? std::min(limit, cores) : cores;
#endif
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count < 2 || thread_count() == 1) {
        for (std::size_t i = 0; i < count; ++i) work(i);
        return;
    }
    // In a context of its own, a nested loop is never cut short in silence because an outer one threw.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner(), context);
}

void parallel_chunks(std::size_t count, std::size_t chunk, const std::function<void(std::size_t, std::size_t)>& work) {
    parallel_for((count + chunk - 1) / chunk,
                 [&](std::size_t i) { work(i * chunk, std::min(count, (i + 1) * chunk)); });
}

}  // namespace cleave
