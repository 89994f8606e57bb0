#pragma once

#include <memory>
#include <utility>

namespace cleave {

// An immutable value. Threads share it freely. Since it never changes, two are compared by pointer.
template <class T>
using Shared = std::shared_ptr<const T>;

template <class T>
Shared<T> share(T value) {
    return std::make_shared<const T>(std::move(value));
}

// Points to a part of a shared value, and keeps the whole value alive.
template <class T, class Whole>
Shared<T> share_part(const Shared<Whole>& whole, const T& part) {
    return Shared<T>(whole, &part);
}

}  // namespace cleave
