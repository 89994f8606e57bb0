#include "jobs/jobs.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "cleave/platform/browser.hpp"
#include "cleave/platform/stall_guard.hpp"
#include "jobs/error_text.hpp"

namespace cleave {
namespace {

// The longest that a frame waits for its jobs. A rebuild that finishes in time is shown in the frame that asked for it.
constexpr std::chrono::milliseconds kFrameWait{12};

}  // namespace

Jobs::~Jobs() {
    {
        const std::scoped_lock lock(mutex_);
        assert(jobs_.empty());
        closing_ = true;
    }
    changed_.notify_all();
    for (Lane& lane : lanes_) {
        for (std::thread& thread : lane.threads) thread.join();
    }
}

void Jobs::begin_frame() {
    const std::scoped_lock lock(mutex_);
    wait_until_ = {};
    for (Job* job : jobs_) job->wanted_ = false;
}

void Jobs::drop_unwanted() {
    const std::scoped_lock lock(mutex_);
    for (Job* job : jobs_) {
        if (job->wanted_ || job->pace_ == Pace::task || job->state_ == Job::State::done) continue;
        job->abandon(Job::State::idle);
    }
}

void Jobs::forget() {
    const std::scoped_lock lock(mutex_);
    for (Job* job : jobs_) {
        if (job->pace_ == Pace::task) continue;
        job->abandon(Job::State::idle);
        job->result_.reset();
    }
    ++generation_;
}

std::uint64_t Jobs::generation() const {
    const std::scoped_lock lock(mutex_);
    return generation_;
}

std::vector<std::string> Jobs::take_errors() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(errors_, {});
}

Job* Jobs::oldest_working() const {
    Job* oldest = nullptr;
    for (Job* job : jobs_) {
        if (job->state_ != Job::State::working) continue;
        if (oldest == nullptr || job->since_ < oldest->since_) oldest = job;
    }
    return oldest;
}

bool Jobs::busy() const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(
        jobs_, [](const Job* job) { return job->state_ == Job::State::working && !job->stall_seconds_; });
}

std::optional<Activity> Jobs::activity() const {
    const std::scoped_lock lock(mutex_);
    const Job* job = oldest_working();
    if (job == nullptr) return std::nullopt;
    const bool started = job->running_ != nullptr && !job->running_->cancelled();
    return Activity{job->label_, started ? job->running_->fraction() : 0,
                    std::chrono::duration<double>(Clock::now() - job->since_).count(), job->stall_seconds_};
}

void Jobs::cancel_activity() {
    const std::scoped_lock lock(mutex_);
    if (Job* job = oldest_working()) job->abandon(Job::State::stopped);
}

void Jobs::allow_stall() {
    std::unique_lock lock(mutex_);
    Job* job = oldest_working();
    if (job == nullptr || !std::exchange(job->stall_seconds_, std::nullopt)) return;
    job->may_stall_ = true;
    serve_lane_on_fiber(lock, job->lane(), Clock::now());
}

std::optional<std::string> Jobs::stopped() const {
    const std::scoped_lock lock(mutex_);
    for (const Job* job : jobs_) {
        if (job->state_ == Job::State::stopped && job->key_) return job->label_;
    }
    return std::nullopt;
}

void Jobs::retry() {
    const std::scoped_lock lock(mutex_);
    for (Job* job : jobs_) {
        if (job->state_ == Job::State::stopped) job->abandon(Job::State::idle);
    }
    ++generation_;
}

Job* Jobs::next_in_lane(std::size_t lane) const {
    Job* next = nullptr;
    for (Job* job : jobs_) {
        if (job->waits_for_thread() && job->lane() == lane && (next == nullptr || job->since_ < next->since_))
            next = job;
    }
    return next;
}

void Jobs::schedule_lane(std::size_t lane) {
    const std::size_t waiting =
        std::ranges::count_if(jobs_, [&](Job* job) { return job->waits_for_thread() && job->lane() == lane; });
    std::vector<std::thread>& threads = lanes_[lane].threads;
    if (threads.size() < std::min(lanes_[lane].running + waiting, kThreadsInLane[lane]))
        threads.emplace_back(&Jobs::serve_lane, this, lane);
    changed_.notify_all();
}

void Jobs::serve_lane(std::size_t lane) {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return closing_ || next_in_lane(lane) != nullptr; });
        if (closing_) return;
        ++lanes_[lane].running;
        next_in_lane(lane)->run_pending(lock);
        --lanes_[lane].running;
        changed_.notify_all();
        wake_();
    }
}

// A fiber can be started within a frame, but not resumed. So it ends as soon as its lane is empty, and the next job
// gets a new one.
void Jobs::serve_lane_on_fiber(std::unique_lock<std::mutex>& lock, std::size_t lane, Clock::time_point wait_until) {
    if (lanes_[lane].running == kThreadsInLane[lane] || next_in_lane(lane) == nullptr) return;
    const auto serve = [this, lane] {
        std::unique_lock own_lock(mutex_);
        while (Job* job = next_in_lane(lane)) {
            job->run_pending(own_lock);
            wake_();
        }
        --lanes_[lane].running;
    };
    ++lanes_[lane].running;
    lock.unlock();
    if constexpr (kInBrowser) start_fiber(serve, wait_until - Clock::now());
}

Job::Job(Jobs& jobs, std::string_view label, Pace pace) : jobs_(jobs), label_(label), pace_(pace) {
    const std::scoped_lock lock(jobs_.mutex_);
    jobs_.jobs_.push_back(this);
}

Job::~Job() {
    std::unique_lock lock(jobs_.mutex_);
    abandon(State::idle);
    jobs_.changed_.wait(lock, [&] { return running_ == nullptr; });
    std::erase(jobs_.jobs_, this);
}

std::size_t Job::lane() const {
    if (pace_ == Pace::task) return Jobs::kTaskLane;
    return pace_ == Pace::optional || pace_ == Pace::trailing ? Jobs::kPanelLane : Jobs::kPictureLane;
}

void Job::start(Shared<void> key, Work work) {
    std::unique_lock lock(jobs_.mutex_);
    const bool runs_to_its_end = pace_ == Pace::live || pace_ == Pace::trailing;
    if (running_ != nullptr && !runs_to_its_end) running_->cancel();
    if (state_ != State::working) since_ = Jobs::Clock::now();
    key_ = std::move(key);
    pending_ = std::move(work);
    state_ = State::working;
    stall_seconds_.reset();
    may_stall_ = !jobs_.in_background() || pace_ == Pace::at_once;
    ++request_;
    if (!jobs_.in_background() || pace_ == Pace::at_once) return run_pending(lock);

    const bool awaited = pace_ == Pace::awaited || pace_ == Pace::live;
    if (awaited && jobs_.wait_until_ == Jobs::Clock::time_point{}) jobs_.wait_until_ = Jobs::Clock::now() + kFrameWait;
    if (kInBrowser) return jobs_.serve_lane_on_fiber(lock, lane(), awaited ? jobs_.wait_until_ : Jobs::Clock::now());
    jobs_.schedule_lane(lane());
    if (awaited) jobs_.changed_.wait_until(lock, jobs_.wait_until_, [&] { return state_ != State::working; });
}

Job::Outcome Job::outcome() {
    const std::scoped_lock lock(jobs_.mutex_);
    wanted_ = true;
    return {result_, state_ == State::done};
}

Shared<void> Job::result() const {
    const std::scoped_lock lock(jobs_.mutex_);
    return result_;
}

bool Job::busy() const {
    const std::scoped_lock lock(jobs_.mutex_);
    return state_ == State::working;
}

bool Job::at_rest() const {
    const std::scoped_lock lock(jobs_.mutex_);
    return state_ != State::working && running_ == nullptr;
}

void Job::wait() {
    std::unique_lock lock(jobs_.mutex_);
    jobs_.changed_.wait(lock, [&] { return state_ != State::working; });
}

void Job::cancel() {
    const std::scoped_lock lock(jobs_.mutex_);
    abandon(State::idle);
    result_.reset();
}

void Job::abandon(State state) {
    if (running_ != nullptr) running_->cancel();
    if (state == State::idle) key_.reset();
    pending_ = nullptr;
    abandoned_ = request_;
    state_ = state;
}

void Job::run_pending(std::unique_lock<std::mutex>& lock) {
    assert(lock.owns_lock() && waits_for_thread());
    const std::uint64_t request = request_;
    Work work = std::exchange(pending_, nullptr);
    Progress progress(jobs_.whole_, 0, 1);
    running_ = &progress;
    std::optional<StallGuard> guard;
    if (!may_stall_) guard.emplace(progress);
    lock.unlock();

    Shared<void> result;
    std::exception_ptr failure;
    std::string message;
    try {
        result = work(progress);
    } catch (const std::exception& error) {
        failure = std::current_exception();
        message = describe(error);
    }
    const std::optional<double> stall_seconds = failure && guard ? guard->seconds_needed() : std::nullopt;
    if (!stall_seconds) work = nullptr;

    lock.lock();
    running_ = nullptr;
    if (stall_seconds) {
        pending_ = std::move(work);
        stall_seconds_ = stall_seconds;
        return;
    }
    if (request <= abandoned_) return;
    // A request that a newer one has replaced still delivers its result, which is shown until the newer one finishes.
    if (!failure) {
        result_ = std::move(result);
        since_ = Jobs::Clock::now();
        ++jobs_.generation_;
    }
    if (request != request_) return;
    state_ = failure ? State::stopped : State::done;
    if (failure && !jobs_.in_background()) std::rethrow_exception(failure);
    if (failure) jobs_.errors_.push_back(std::move(message));
}

bool sleep_in_job(std::chrono::milliseconds time) {
    if constexpr (kInBrowser) {
        sleep_fiber(time);
        return can_sleep();
    }
    std::this_thread::sleep_for(time);
    return true;
}

}  // namespace cleave
