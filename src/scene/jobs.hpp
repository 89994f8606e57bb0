// Work that may take long. For a command it runs at once; for the viewer, in the background.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "cleave/support/progress.hpp"
#include "scene/shared.hpp"

namespace cleave {

enum class Pace : std::uint8_t {
    at_once,   // a stale result would be wrong, so it runs in the frame
    awaited,   // the picture needs it, so the frame waits a moment; a newer request cancels it
    live,      // likewise, but it finishes first, so that results keep coming while the camera moves
    optional,  // never waited for; a newer request cancels it
    trailing,  // never waited for; it finishes first
    errand,    // the user asked for it, so it goes on whatever is shown
};

struct Activity {
    std::string_view label;
    float fraction = 0;
    double seconds = 0;
};

class Worker;

// What all workers share. Apart from activity(), it and they are used from one thread.
class Jobs {
public:
    // Work runs at once, and its exceptions reach the caller.
    Jobs() = default;
    // Likewise, as part of some larger work, which it reports to and is cancelled with.
    explicit Jobs(Progress& whole) : whole_(&whole) {}
    // Work runs in the background; `wake` is called from there when some ends.
    explicit Jobs(std::function<void()> wake) : wake_(std::move(wake)) {}

    bool in_background() const { return static_cast<bool>(wake_); }

    // Starts the moment for which this frame may wait.
    void begin_frame();
    // Cancels all work, errands apart, that nothing has asked for since begin_frame().
    void drop_unwanted();
    // Drops all work and results, errands apart: they were for another model.
    void forget();

    // Changes whenever there is something new to show.
    std::uint64_t generation() const;
    std::vector<std::string> take_errors();

    // The work that has been wanted longest.
    std::optional<Activity> activity() const;
    // It stays stopped until its input changes, or retry().
    void cancel_activity();
    // The label of some work that this frame wanted, but that was cancelled or failed.
    std::optional<std::string_view> stopped() const;
    void retry();

private:
    friend class Worker;
    using Clock = std::chrono::steady_clock;

    Worker* longest_wanted() const;

    std::function<void()> wake_;
    Progress* whole_ = nullptr;
    mutable std::mutex mutex_;  // guards the workers' state too
    std::condition_variable changed_;
    std::vector<Worker*> workers_;
    std::vector<std::string> errors_;
    std::uint64_t generation_ = 0;
    Clock::time_point wait_until_;
};

// Runs one kind of work, a request at a time, and keeps the latest result. derived.hpp gives it types.
class Worker {
public:
    using Work = std::function<Shared<void>(Progress&)>;

    struct Outcome {
        Shared<void> value;
        bool current = false;  // it answers the latest request
    };

    Worker(Jobs& jobs, std::string_view label, Pace pace);
    ~Worker();

    // `key` stands for the request; key() returns it until the request is dropped.
    void start(Shared<void> key, Work work);
    const void* key() const { return key_.get(); }
    // Also says that it is still wanted.
    Outcome outcome();
    Shared<void> result() const;
    bool busy() const;
    void wait();
    void cancel();

private:
    friend class Jobs;
    enum class State : std::uint8_t { idle, working, done, stopped };

    void serve();
    void run_pending(std::unique_lock<std::mutex>& lock);
    void abandon(State state);

    Jobs& jobs_;
    std::string_view label_;
    Pace pace_;
    Shared<void> key_;
    Work pending_;
    Shared<void> result_;
    Progress* running_ = nullptr;
    State state_ = State::idle;
    std::uint64_t request_ = 0;    // counts up
    std::uint64_t abandoned_ = 0;  // results of requests up to this one are not wanted
    bool wanted_ = false;
    bool closing_ = false;
    Jobs::Clock::time_point since_;
    std::thread thread_;
};

// The line that tells the user of an exception, without "cleave: ".
std::string describe(const std::exception& error);

}  // namespace cleave
