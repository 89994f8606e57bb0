#pragma once

#include <concepts>
#include <tuple>

#include "jobs/jobs.hpp"

namespace cleave {

// A cached value that is recomputed when its inputs change. It takes a plain function pointer, which can capture no
// other state, so the value cannot go stale unnoticed.
template <class T, class... Inputs>
class Derived {
public:
    // The function returns a T or, if that is an interface, a Shared<T>.
    Derived(Jobs& jobs, std::string_view label, Pace pace, Shared<T> (*function)(const Inputs&..., Progress&))
        : job_(jobs, label, pace), function_(function) {}
    template <std::same_as<T> Result>
    Derived(Jobs& jobs, std::string_view label, Pace pace,
            Result (*function)(const std::type_identity_t<Inputs>&..., Progress&))
        : job_(jobs, label, pace), function_([function](const Inputs&... inputs, Progress& progress) {
              return share(function(inputs..., progress));
          }) {}

    // Returns the value for these inputs or, while that is being computed, the previous value. It is null at first.
    Shared<T> latest(const Inputs&... inputs) { return std::static_pointer_cast<const T>(ask(inputs...).value); }

    // Returns the value for these inputs, or null while that is being computed.
    Shared<T> current(const Inputs&... inputs) {
        const Job::Outcome outcome = ask(inputs...);
        return outcome.current ? std::static_pointer_cast<const T>(outcome.value) : nullptr;
    }

    void forget() { job_.cancel(); }

    // Returns the most recent value without starting any work.
    Shared<T> made() const { return std::static_pointer_cast<const T>(job_.result()); }

private:
    using Key = std::tuple<Inputs...>;

    Job::Outcome ask(const Inputs&... inputs) {
        const auto* asked = static_cast<const Key*>(job_.key());
        if (asked == nullptr || *asked != std::tie(inputs...)) {
            const Shared<Key> key = share(Key(inputs...));
            job_.start(key, [key, function = function_](Progress& progress) {
                return std::apply([&](const Inputs&... values) { return function(values..., progress); }, *key);
            });
        }
        return job_.outcome();
    }

    Job job_;
    std::function<Shared<T>(const Inputs&..., Progress&)> function_;
};

// A one-off piece of work that the user asked for. take() returns its result once.
template <class T>
class Task {
public:
    Task(Jobs& jobs, std::string_view label) : job_(jobs, label, Pace::task) {}

    // Cancels any work that is still running.
    void start(std::function<T(Progress&)> work) {
        job_.start(nullptr, [work = std::move(work)](Progress& progress) { return share(work(progress)); });
    }

    Shared<T> take() {
        const Job::Outcome outcome = job_.outcome();
        if (!outcome.current) return nullptr;
        job_.cancel();
        return std::static_pointer_cast<const T>(outcome.value);
    }

    bool busy() const { return job_.busy(); }
    bool at_rest() const { return job_.at_rest(); }
    void wait() { job_.wait(); }
    void cancel() { job_.cancel(); }

private:
    Job job_;
};

}  // namespace cleave
