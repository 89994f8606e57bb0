#pragma once

#include <filesystem>

namespace cleave {

// While this object exists, a signal that terminates the process deletes the file first. Signals that the program
// handles or ignores itself are not affected.
class RemovedOnSignal {
public:
    explicit RemovedOnSignal(const std::filesystem::path& path);
    ~RemovedOnSignal();
    RemovedOnSignal(const RemovedOnSignal&) = delete;
    RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;

    struct Slot;

private:
    Slot* slot_;
};

}  // namespace cleave
