// Sizes a std::vector that may be large, and asks for huge pages before any of it is touched.
#pragma once

#include <cstddef>
#include <vector>

#include "cleave/platform/huge_pages.hpp"

namespace cleave {

template <class Value>
void reserve_large(std::vector<Value>& values, std::size_t count) {
    values.reserve(count);
    prefer_huge_pages(values.data(), count * sizeof(Value));
}

template <class Value>
void resize_large(std::vector<Value>& values, std::size_t count) {
    reserve_large(values, count);
    values.resize(count);
}

}  // namespace cleave
