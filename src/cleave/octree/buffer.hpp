#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace cleave {

// Uninitialised memory that starts on a cache line and, if there is enough of it, lies in huge pages.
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
