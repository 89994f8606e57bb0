// Where the library's threads come from. No result depends on their number.
#pragma once

#include <functional>

namespace cleave {

// Caps the threads that work on a call, the caller's own included, for the whole process. 0 removes the cap, and with 1
// the library starts no thread and submits no task.
void set_thread_limit(unsigned threads);

// Lets the library borrow threads from your own job system, in place of starting a pool.
struct TaskScheduler {
    // The most tasks that the library will have submitted and unfinished at once. The calling thread works as well.
    unsigned workers = 0;
    // Arranges for task() to be called once, on any thread. It may be called from several threads at once, and from
    // within a task. If it throws, so does the library call that needed it.
    //
    // The library never waits for a task to start, so a busy job system cannot deadlock it. A task works until the
    // library has nothing left to hand out; one that starts after that returns at once. Tasks do not throw.
    std::function<void(std::function<void()> task)> submit;
};

// Applies to the whole process, and ends the built-in pool's threads. An empty TaskScheduler goes back to that pool.
// A library call that is already running on another thread may still use the previous `submit`. Throws Error if there
// are workers but no `submit`.
void set_task_scheduler(TaskScheduler scheduler);

}  // namespace cleave
