// Starts a child process and communicates with it. ChildProcess and own_program are for the parent, and the other
// functions for the child.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "cleave/platform/channel.hpp"

namespace cleave {

// A child process, which is killed when this object is destroyed. It shares no standard stream, signal disposition or
// process group with its parent. Its exit status is never used, because a parent that ignores SIGCHLD cannot get it.
class ChildProcess {
public:
    // Returns null if the program is missing or cannot be executed. Throws std::system_error if the system is out of
    // processes, memory or descriptors.
    static std::unique_ptr<ChildProcess> start(const std::filesystem::path& program, std::string argument);

    ChildProcess(int id, Channel channel) : id_(id), channel_(std::move(channel)) {}
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    const Channel& channel() const { return channel_; }

private:
    int id_;  // the process id or, on Windows, a handle to its job
    Channel channel_;
};

// A path that starts this same program, and on Linux does so even if its file has since been moved or replaced.
std::filesystem::path own_program();

// The child must call this first. It returns the channel to the parent, and closes every other inherited descriptor.
// From then on the child dies with its parent, and a crash leaves no core dump.
Channel connect_to_parent();

// Limits the child to `processor_time` of CPU time since it started, and to `more_memory` bytes beyond what it uses
// now. When the time runs out, the child sends `timeout_byte` to its parent and exits.
void limit_own_resources(std::chrono::seconds processor_time, std::uint64_t more_memory, char timeout_byte);
void lift_own_resource_limits();

}  // namespace cleave
