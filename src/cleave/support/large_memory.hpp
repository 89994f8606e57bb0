// Taking the first touch of every 4 KB page of a large array costs more than filling it.
#pragma once

#include <cstddef>
#include <vector>

namespace cleave {

// Asks the system for huge pages, where it has them.
void prefer_huge_pages(void* start, std::size_t bytes);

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
