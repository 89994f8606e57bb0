// The thread that calls parallel_for owns the loop. It puts the loop on a shared list, asks the scheduler for helpers,
// and starts on the iterations itself. A helper is a task that takes iterations from the listed loops, oldest first,
// until none are left. The owner waits only for iterations that another thread is already running, never for a helper
// to start, so no scheduler can deadlock a loop.
//
// While it waits, the owner helps with the loops that are nested in its own, and with no others. That keeps all threads
// busy in a recursive build and bounds the depth of the stack. It also keeps a thread that wanted a short loop from
// being caught up in another thread's long build.
#include "cleave/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "cleave/platform/cores.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/thread_pool.hpp"
#include "cleave/support/threads.hpp"

namespace cleave {
namespace {

// One call of parallel_for. It lives on its owner's stack.
class ParallelLoop {
public:
    ParallelLoop(std::size_t count, const std::function<void(std::size_t)>& work) : count_(count), work_(work) {}

    std::size_t count() const { return count_; }
    bool has_unclaimed_iterations() const { return next_ < count_; }

    bool is_nested_in(const ParallelLoop& outer) const {
        const ParallelLoop* ancestor = parent_;
        while (ancestor != nullptr && ancestor != &outer) ancestor = ancestor->parent_;
        return ancestor != nullptr;
    }

    // Claims and runs iterations until there are none left.
    void run_iterations() {
        const ParallelLoop* const previous = std::exchange(running, this);
        try {
            for (std::size_t i = next_++; i < count_; i = next_++) work_(i);
        } catch (...) {
            fail(std::current_exception());
        }
        running = previous;
    }

    void fail(std::exception_ptr error) {
        next_ = count_;
        if (!failed_.exchange(true)) error_ = std::move(error);
    }

    // For the owner, once all other threads have left.
    void rethrow_if_failed() const {
        if (error_) std::rethrow_exception(error_);
    }

    unsigned guests = 0;  // how many threads besides the owner are in run_iterations(); guarded by LoopRunner's mutex

private:
    // The loop whose iteration this thread is running, if any.
    static inline thread_local const ParallelLoop* running = nullptr;

    std::size_t count_;
    const std::function<void(std::size_t)>& work_;
    const ParallelLoop* parent_ = running;
    std::atomic<std::size_t> next_{0};
    std::atomic<bool> failed_{false};
    std::exception_ptr error_;
};

class LoopRunner {
public:
    // It is never destroyed. Exit then neither waits for a build on another thread nor frees what that build uses, a
    // static destructor may still run loops, and a helper may start at any later time.
    static LoopRunner& instance() {
        static auto* const runner = new LoopRunner;
        return *runner;
    }

    unsigned thread_count() const { return thread_count_; }

    void set_limit(unsigned limit) {
        const std::lock_guard lock(mutex_);
        if (std::exchange(limit_, limit) != limit) apply_settings();
    }

    // Null selects the pool.
    void set_scheduler(std::shared_ptr<const TaskScheduler> scheduler) {
        const std::lock_guard lock(mutex_);
        scheduler_.swap(scheduler);
        apply_settings();
    }

    void run(ParallelLoop& loop) {
        std::unique_lock lock(mutex_);
        loops_.push_back(&loop);
        changed_.notify_all();
        try {
            request_helpers(lock, loop.count() - 1);
        } catch (...) {
            loop.fail(std::current_exception());
            lock.lock();
            dismiss_helpers();
            lock.unlock();
        }
        loop.run_iterations();

        lock.lock();
        std::erase(loops_, &loop);
        while (loop.guests > 0) {
            if (!help_one_loop(lock, &loop)) changed_.wait(lock);
        }
        lock.unlock();
        loop.rethrow_if_failed();
    }

private:
    LoopRunner() { apply_settings(); }

    void apply_settings() {
        unsigned workers = scheduler_ ? scheduler_->workers : cores_ - 1;
        workers = std::min(workers, (limit_ > 0 ? limit_ : ~0U) - 1);
        thread_count_ = workers + 1;
        pool_.set_max_threads(scheduler_ ? 0 : workers);
        dismiss_helpers();
    }

    // Writes off the helpers that were requested so far, since they may never start. Those that run leave soon.
    void dismiss_helpers() {
        ++generation_;
        helpers_ = 0;
    }

    // Releases the lock before it calls the scheduler, which may run a helper at once on this thread.
    void request_helpers(std::unique_lock<std::mutex>& lock, std::size_t wanted) {
        assert(helpers_ < thread_count_);
        const auto count = static_cast<unsigned>(std::min<std::size_t>(wanted, thread_count_ - 1 - helpers_));
        helpers_ += count;
        const std::shared_ptr<const TaskScheduler> scheduler = scheduler_;
        const auto helper = [this, generation = generation_] { run_helper(generation); };
        lock.unlock();
        for (unsigned i = 0; i < count; ++i) {
            if (scheduler) {
                scheduler->submit(helper);
            } else {
                pool_.submit(helper);
            }
        }
    }

    void run_helper(std::uint64_t generation) {
        std::unique_lock lock(mutex_);
        while (generation == generation_) {
            if (help_one_loop(lock, nullptr)) continue;
            assert(helpers_ > 0);
            --helpers_;
            return;
        }
    }

    // Works on the oldest loop that has iterations left, which in a recursive build has the largest ones. If `outer` is
    // given, only loops nested in it count. Returns false if there is no such loop.
    bool help_one_loop(std::unique_lock<std::mutex>& lock, const ParallelLoop* outer) {
        const auto found = std::ranges::find_if(loops_, [&](const ParallelLoop* loop) {
            return loop->has_unclaimed_iterations() && (outer == nullptr || loop->is_nested_in(*outer));
        });
        if (found == loops_.end()) return false;
        ParallelLoop& loop = **found;
        ++loop.guests;
        lock.unlock();
        loop.run_iterations();
        lock.lock();
        if (--loop.guests == 0) changed_.notify_all();
        return true;
    }

    const unsigned cores_ = usable_cores();
    ThreadPool pool_;
    std::atomic<unsigned> thread_count_{1};

    std::mutex mutex_;           // guards all that follows
    SpinningCondition changed_;  // a loop was listed, or its last guest left
    std::vector<ParallelLoop*> loops_;
    std::shared_ptr<const TaskScheduler> scheduler_;
    unsigned limit_ = 0;
    unsigned helpers_ = 0;  // requested in this generation, and not yet finished
    std::uint64_t generation_ = 0;
};

}  // namespace

void set_thread_limit(unsigned threads) { LoopRunner::instance().set_limit(threads); }

void set_task_scheduler(TaskScheduler scheduler) {
    if (!scheduler.submit && scheduler.workers > 0)
        throw Error("the task scheduler has workers but no submit function");
    LoopRunner::instance().set_scheduler(scheduler.submit ? std::make_shared<TaskScheduler>(std::move(scheduler))
                                                          : nullptr);
}

unsigned thread_count() { return LoopRunner::instance().thread_count(); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count < 2 || thread_count() == 1) {
        for (std::size_t i = 0; i < count; ++i) work(i);
        return;
    }
    ParallelLoop loop(count, work);
    LoopRunner::instance().run(loop);
}

void parallel_chunks(std::size_t count, std::size_t chunk, const std::function<void(std::size_t, std::size_t)>& work) {
    assert(chunk > 0);
    parallel_for((count + chunk - 1) / chunk,
                 [&](std::size_t i) { work(i * chunk, std::min(count, (i + 1) * chunk)); });
}

}  // namespace cleave
