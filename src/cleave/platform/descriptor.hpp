#pragma once

#include <utility>

namespace cleave {

// Owns a file descriptor or a Windows handle, or nothing if its number is negative.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    ~Descriptor();

    int number() const { return number_; }
    // Gives up ownership.
    int release() { return std::exchange(number_, -1); }

private:
    int number_;
};

}  // namespace cleave
