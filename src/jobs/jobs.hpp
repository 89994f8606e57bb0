// Schedules slow work. A command runs it synchronously, and the viewer runs it on a few background threads or, in
// a browser, on as many fibers.
#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "cleave/support/progress.hpp"
#include "cleave/support/shared.hpp"

namespace cleave {

// Whether the frame waits for a job, and whether a newer request cancels the one that is running.
enum class Pace : std::uint8_t {
    at_once,   // runs synchronously, because a stale result would be wrong
    awaited,   // the frame waits briefly; a newer request cancels it
    live,      // the frame waits briefly; it runs to completion, so results keep coming during camera moves
    optional,  // the frame does not wait; a newer request cancels it
    trailing,  // the frame does not wait; it runs to completion
    task,      // the user started it, so it continues even if no frame asks for it
};

struct Activity {
    std::string label;
    float fraction = 0;
    double seconds = 0;
    // Set if the job waits for Jobs::allow_stall(), since it would hold a browser's page up for about this long.
    std::optional<double> stall_seconds;
};

class Job;

// The scheduler, which must outlive its jobs. It and its jobs are used from one thread, except that any thread may call
// activity().
class Jobs {
public:
    // Jobs run in three lanes with separate threads, so that work for the picture, for the panels and for the user's
    // tasks cannot hold each other up. Threads are started on demand, up to these counts.
    static constexpr std::size_t kPictureLane = 0;
    static constexpr std::size_t kPanelLane = 1;
    static constexpr std::size_t kTaskLane = 2;
    static constexpr std::array<std::size_t, 3> kThreadsInLane{3, 2, 3};

    // Runs work synchronously. Exceptions reach the caller.
    Jobs() = default;
    // Runs work synchronously as part of a larger job, reporting to `whole` and being cancelled with it.
    explicit Jobs(Progress& whole) : whole_(&whole) {}
    // Runs work in the background. A worker thread calls `wake`, with the mutex held, whenever a job ends.
    explicit Jobs(std::function<void()> wake) : wake_(std::move(wake)) {}
    ~Jobs();

    bool in_background() const { return static_cast<bool>(wake_); }

    // Resets the frame's waiting time, and marks every job as not yet asked for.
    void begin_frame();
    // Cancels all work that nothing has asked for since begin_frame(), apart from tasks.
    void drop_unwanted();
    // Drops all work and results except tasks. Call it when the model changes.
    void forget();

    // Returns a counter that changes whenever there is something new to show.
    std::uint64_t generation() const;
    std::vector<std::string> take_errors();

    // Whether any job is at work or about to be. One that waits for allow_stall() is not.
    bool busy() const;
    // Describes the job that has gone longest without a result, for the progress bar.
    std::optional<Activity> activity() const;
    // Cancels that job. It stays stopped until its input changes or retry() is called.
    void cancel_activity();
    // Runs that job to its end, if it has Activity::stall_seconds.
    void allow_stall();
    // Returns the label of a job that this frame needs, but that was cancelled or failed.
    std::optional<std::string> stopped() const;
    void retry();

private:
    friend class Job;
    using Clock = std::chrono::steady_clock;

    struct Lane {
        std::vector<std::thread> threads;
        std::size_t running = 0;
    };

    // These expect the mutex to be held.
    Job* oldest_working() const;
    Job* next_in_lane(std::size_t lane) const;
    // Starts another thread if the lane needs one, and wakes the idle ones.
    void schedule_lane(std::size_t lane);

    void serve_lane(std::size_t lane);
    // A browser's counterpart of the two above. It releases the lock, and returns at about `wait_until` at the latest.
    void serve_lane_on_fiber(std::unique_lock<std::mutex>& lock, std::size_t lane, Clock::time_point wait_until);

    std::function<void()> wake_;
    Progress* whole_ = nullptr;
    mutable std::mutex mutex_;  // guards the jobs' state too
    std::condition_variable changed_;
    std::vector<Job*> jobs_;
    std::array<Lane, kThreadsInLane.size()> lanes_;
    bool closing_ = false;
    std::vector<std::string> errors_;
    std::uint64_t generation_ = 0;
    Clock::time_point wait_until_;
};

// Runs one kind of work, one request at a time, and keeps the latest result. derived.hpp has the typed wrappers.
class Job {
public:
    using Work = std::function<Shared<void>(Progress&)>;

    struct Outcome {
        Shared<void> value;
        bool current = false;  // whether it answers the latest request
    };

    Job(Jobs& jobs, std::string_view label, Pace pace);
    Job(const Job&) = delete;
    ~Job();

    // `key` identifies the request; key() returns it until the request is dropped.
    void start(Shared<void> key, Work work);
    const void* key() const { return key_.get(); }
    // Also marks the job as asked for in this frame, so that Jobs::drop_unwanted() keeps it.
    Outcome outcome();
    Shared<void> result() const;
    bool busy() const;
    // False while cancelled work is still on its way out. The destructor waits for that, which a browser cannot do.
    bool at_rest() const;
    void wait();
    void cancel();

private:
    friend class Jobs;
    enum class State : std::uint8_t { idle, working, done, stopped };

    std::size_t lane() const;
    bool waits_for_thread() const { return pending_ && running_ == nullptr && !stall_seconds_; }
    void run_pending(std::unique_lock<std::mutex>& lock);
    void abandon(State state);

    Jobs& jobs_;
    std::string label_;
    Pace pace_;
    Shared<void> key_;
    Work pending_;
    Shared<void> result_;
    Progress* running_ = nullptr;
    State state_ = State::idle;
    std::uint64_t request_ = 0;    // counts the requests
    std::uint64_t abandoned_ = 0;  // the results of the requests up to this one are not wanted
    bool wanted_ = false;
    bool may_stall_ = false;
    std::optional<double> stall_seconds_;
    Jobs::Clock::time_point since_;  // when it was asked for or, if later, when it last gave a result
};

// Lets a background job wait for the viewer. Returns false at once where the viewer cannot run until the job has ended.
bool sleep_in_job(std::chrono::milliseconds time);

}  // namespace cleave
