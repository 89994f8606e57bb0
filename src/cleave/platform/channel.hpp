#pragma once

#include <chrono>
#include <cstddef>
#include <exception>
#include <span>
#include <utility>

#include "cleave/platform/descriptor.hpp"

namespace cleave {

// Thrown when the process at the other end of a Channel has exited or closed its end.
class ChannelClosed : public std::exception {
public:
    const char* what() const noexcept override { return "the other process has gone"; }
};

// One end of a two-way stream of bytes between a process and its child.
class Channel {
public:
    explicit Channel(Descriptor end) : end_(std::move(end)) {}

    // Each blocks for at most `wait`, and returns the number of bytes transferred, which may be 0. Neither raises
    // SIGPIPE. The span must not be empty.
    std::size_t send_some(std::span<const char> bytes, std::chrono::milliseconds wait) const;
    std::size_t receive_some(std::span<char> into, std::chrono::milliseconds wait) const;

private:
    Descriptor end_;
};

}  // namespace cleave
