#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace cleave {

// Asks the system to back the memory with huge pages. First touching it in small ones takes as long as a whole build.
void prefer_huge_pages(void* memory, std::size_t bytes);

template <class T>
void resize_in_huge_pages(std::vector<T>& values, std::size_t count) {
    values.reserve(count);
    prefer_huge_pages(values.data(), count * sizeof(T));
    values.resize(count);
}

// Uninitialised memory that starts on a cache line.
class RawBuffer {
public:
    explicit RawBuffer(std::size_t bytes);
    void* data() const { return start_; }

private:
    std::unique_ptr<std::byte[]> block_;
    void* start_ = nullptr;
};

// An array that is left uninitialised, so that the threads that fill it are the first to touch it.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    explicit Buffer(std::size_t count = 0) : memory_(count * sizeof(T)) {}

    T* data() { return static_cast<T*>(memory_.data()); }
    const T* data() const { return static_cast<const T*>(memory_.data()); }
    T& operator[](std::size_t index) { return data()[index]; }
    const T& operator[](std::size_t index) const { return data()[index]; }

private:
    RawBuffer memory_;
};

}  // namespace cleave
