#include "scene/jobs.hpp"

#include <utility>

namespace cleave {
namespace {

// A rebuild that ends within this is shown in the frame that asked for it.
constexpr std::chrono::milliseconds kFrameWait{12};

}  // namespace

void Jobs::begin_frame() {
    const std::scoped_lock lock(mutex_);
    wait_until_ = {};
    for (Worker* worker : workers_) worker->wanted_ = false;
}

void Jobs::drop_unwanted() {
    const std::scoped_lock lock(mutex_);
    for (Worker* worker : workers_) {
        if (worker->wanted_ || worker->pace_ == Pace::errand || worker->state_ == Worker::State::done) continue;
        worker->abandon(Worker::State::idle);
    }
}

void Jobs::forget() {
    const std::scoped_lock lock(mutex_);
    for (Worker* worker : workers_) {
        if (worker->pace_ == Pace::errand) continue;
        worker->abandon(Worker::State::idle);
        worker->result_.reset();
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

Worker* Jobs::longest_wanted() const {
    Worker* longest = nullptr;
    for (Worker* worker : workers_) {
        if (worker->state_ != Worker::State::working) continue;
        if (longest == nullptr || worker->since_ < longest->since_) longest = worker;
    }
    return longest;
}

std::optional<Activity> Jobs::activity() const {
    const std::scoped_lock lock(mutex_);
    const Worker* worker = longest_wanted();
    if (worker == nullptr) return std::nullopt;
    const bool started = worker->running_ != nullptr && !worker->running_->cancelled();
    return Activity{worker->label_, started ? worker->running_->fraction() : 0,
                    std::chrono::duration<double>(Clock::now() - worker->since_).count()};
}

void Jobs::cancel_activity() {
    const std::scoped_lock lock(mutex_);
    if (Worker* worker = longest_wanted()) worker->abandon(Worker::State::stopped);
}

std::optional<std::string_view> Jobs::stopped() const {
    const std::scoped_lock lock(mutex_);
    for (const Worker* worker : workers_) {
        if (worker->state_ == Worker::State::stopped && worker->key_) return worker->label_;
    }
    return std::nullopt;
}

void Jobs::retry() {
    const std::scoped_lock lock(mutex_);
    for (Worker* worker : workers_) {
        if (worker->state_ == Worker::State::stopped) worker->abandon(Worker::State::idle);
    }
    ++generation_;
}

Worker::Worker(Jobs& jobs, std::string_view label, Pace pace) : jobs_(jobs), label_(label), pace_(pace) {
    const std::scoped_lock lock(jobs_.mutex_);
    jobs_.workers_.push_back(this);
}

Worker::~Worker() {
    {
        const std::scoped_lock lock(jobs_.mutex_);
        abandon(State::idle);
        closing_ = true;
        std::erase(jobs_.workers_, this);
    }
    jobs_.changed_.notify_all();
    if (thread_.joinable()) thread_.join();
}

void Worker::start(Shared<void> key, Work work) {
    std::unique_lock lock(jobs_.mutex_);
    const bool finishes_first = pace_ == Pace::live || pace_ == Pace::trailing;
    if (running_ != nullptr && !finishes_first) running_->cancel();
    if (state_ != State::working) since_ = Jobs::Clock::now();
    key_ = std::move(key);
    pending_ = std::move(work);
    state_ = State::working;
    ++request_;
    if (!jobs_.in_background() || pace_ == Pace::at_once) return run_pending(lock);

    if (!thread_.joinable()) thread_ = std::thread(&Worker::serve, this);
    jobs_.changed_.notify_all();
    if (pace_ != Pace::awaited && pace_ != Pace::live) return;
    if (jobs_.wait_until_ == Jobs::Clock::time_point{}) jobs_.wait_until_ = Jobs::Clock::now() + kFrameWait;
    jobs_.changed_.wait_until(lock, jobs_.wait_until_, [&] { return state_ != State::working; });
}

Worker::Outcome Worker::outcome() {
    const std::scoped_lock lock(jobs_.mutex_);
    wanted_ = true;
    return {result_, state_ == State::done};
}

Shared<void> Worker::result() const {
    const std::scoped_lock lock(jobs_.mutex_);
    return result_;
}

bool Worker::busy() const {
    const std::scoped_lock lock(jobs_.mutex_);
    return state_ == State::working;
}

void Worker::wait() {
    std::unique_lock lock(jobs_.mutex_);
    jobs_.changed_.wait(lock, [&] { return state_ != State::working; });
}

void Worker::cancel() {
    const std::scoped_lock lock(jobs_.mutex_);
    abandon(State::idle);
    result_.reset();
}

void Worker::abandon(State state) {
    if (running_ != nullptr) running_->cancel();
    if (state == State::idle) key_.reset();
    pending_ = nullptr;
    abandoned_ = request_;
    state_ = state;
}

void Worker::serve() {
    std::unique_lock lock(jobs_.mutex_);
    while (true) {
        jobs_.changed_.wait(lock, [&] { return closing_ || pending_; });
        if (closing_) return;
        run_pending(lock);
        jobs_.changed_.notify_all();
        jobs_.wake_();
    }
}

void Worker::run_pending(std::unique_lock<std::mutex>& lock) {
    const std::uint64_t request = request_;
    Work work = std::exchange(pending_, nullptr);
    Progress own;
    Progress& progress = jobs_.whole_ != nullptr ? *jobs_.whole_ : own;
    running_ = &progress;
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
    work = nullptr;

    lock.lock();
    running_ = nullptr;
    if (request <= abandoned_) return;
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

std::string describe(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return error.what();
    return "out of memory; try a smaller --budget-mb, --size or model";
}

}  // namespace cleave
