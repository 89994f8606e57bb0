#pragma once

#include <tuple>

#include "scene/jobs.hpp"

namespace cleave {

// A value that is a function of its inputs, worked out again when they change. The function can see nothing else, so
// the value cannot go stale unnoticed.
template <class T, class... Inputs>
class Derived {
public:
    using Function = T (*)(const Inputs&..., Progress&);

    Derived(Jobs& jobs, std::string_view label, Pace pace, Function function)
        : worker_(jobs, label, pace), function_(function) {}

    // The value for these inputs or, while that is on its way, for earlier ones. Null until there is any.
    Shared<T> latest(const Inputs&... inputs) { return std::static_pointer_cast<const T>(ask(inputs...).value); }

    // The value for these inputs; null while it is on its way.
    Shared<T> current(const Inputs&... inputs) {
        const Worker::Outcome outcome = ask(inputs...);
        return outcome.current ? std::static_pointer_cast<const T>(outcome.value) : nullptr;
    }

    void forget() { worker_.cancel(); }

    // The latest value, without asking for any.
    Shared<T> made() const { return std::static_pointer_cast<const T>(worker_.result()); }

private:
    using Key = std::tuple<Inputs...>;

    Worker::Outcome ask(const Inputs&... inputs) {
        const auto* asked = static_cast<const Key*>(worker_.key());
        if (asked == nullptr || *asked != std::tie(inputs...)) {
            const Shared<Key> key = share(Key(inputs...));
            worker_.start(key, [key, function = function_](Progress& progress) {
                const auto make = [&](const Inputs&... values) { return new T(function(values..., progress)); };
                return Shared<T>(std::apply(make, *key));
            });
        }
        return worker_.outcome();
    }

    Worker worker_;
    Function function_;
};

// Work that the user asked for, whose result is collected once.
template <class T>
class Errand {
public:
    Errand(Jobs& jobs, std::string_view label) : worker_(jobs, label, Pace::errand) {}

    // Cancels the one before.
    void start(std::function<T(Progress&)> work) {
        worker_.start(nullptr, [work = std::move(work)](Progress& progress) { return share(work(progress)); });
    }

    Shared<T> take() {
        const Worker::Outcome outcome = worker_.outcome();
        if (!outcome.current) return nullptr;
        worker_.cancel();
        return std::static_pointer_cast<const T>(outcome.value);
    }

    bool busy() const { return worker_.busy(); }
    void wait() { worker_.wait(); }
    void cancel() { worker_.cancel(); }

private:
    Worker worker_;
};

}  // namespace cleave
