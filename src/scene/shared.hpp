#pragma once

#include <memory>
#include <utility>

namespace cleave {

// An immutable value. Threads share it freely, and its address stands for its content.
template <class T>
using Shared = std::shared_ptr<const T>;

template <class T>
Shared<T> share(T value) {
    return std::make_shared<const T>(std::move(value));
}

// A part of a shared value, which keeps the whole alive.
template <class T, class Whole>
Shared<T> share_part(const Shared<Whole>& whole, const T& part) {
    return Shared<T>(whole, &part);
}

}  // namespace cleave
