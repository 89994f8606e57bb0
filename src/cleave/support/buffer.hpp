#pragma once

#include <cassert>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace cleave {

// Uninitialised memory that starts on a cache line. A large block is also backed by huge pages.
class AlignedMemory {
public:
    static constexpr std::size_t kAlignment = 64;

    AlignedMemory() = default;
    explicit AlignedMemory(std::size_t bytes);
    AlignedMemory(AlignedMemory&& other) noexcept { *this = std::move(other); }
    AlignedMemory& operator=(AlignedMemory&& other) noexcept {
        block_ = std::move(other.block_);
        start_ = std::exchange(other.start_, nullptr);
        return *this;
    }

    void* data() const { return start_; }

private:
    std::unique_ptr<std::byte[]> block_;
    void* start_ = nullptr;
};

// An array whose items are left uninitialised. Unlike a std::vector, it never clears or copies items that are about to
// be overwritten, and the threads that fill it are the first to touch its pages.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= AlignedMemory::kAlignment);

public:
    Buffer() = default;
    explicit Buffer(std::size_t count) { reset(count); }
    Buffer(Buffer&& other) noexcept { *this = std::move(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        memory_ = std::move(other.memory_);
        size_ = std::exchange(other.size_, 0);
        capacity_ = std::exchange(other.capacity_, 0);
        return *this;
    }

    // Discards the items and makes room for `count` new ones. It allocates only if they exceed the capacity.
    T* reset(std::size_t count) {
        if (count > capacity_) {
            *this = Buffer();  // frees the old block first, which lowers the peak
            memory_ = AlignedMemory(count * sizeof(T));
            capacity_ = count;
        }
        size_ = count;
        return data();
    }

    // Keeps the first `count` items.
    void shrink_to(std::size_t count) {
        assert(count <= size_);
        size_ = count;
    }

    std::size_t size() const { return size_; }
    std::size_t capacity() const { return capacity_; }
    T* data() { return static_cast<T*>(memory_.data()); }
    const T* data() const { return static_cast<const T*>(memory_.data()); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size_; }
    T& operator[](std::size_t index) { return data()[index]; }
    const T& operator[](std::size_t index) const { return data()[index]; }

private:
    AlignedMemory memory_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace cleave
