#include <list>
#include <mutex>

#include "cleave/platform/removed_on_signal.hpp"
#include "cleave/platform/win32.hpp"

namespace cleave {

struct RemovedOnSignal::Slot {
    std::filesystem::path path;
};

namespace {

struct WatchedFiles {
    std::mutex mutex;
    std::list<RemovedOnSignal::Slot> slots;
};

// This is never destroyed, since Ctrl+C may come while the program exits.
WatchedFiles& watched_files() {
    static auto* const files = new WatchedFiles;
    return *files;
}

// Windows calls this on a thread of its own. FALSE passes the event on to the handler that ends the process.
BOOL WINAPI remove_watched_files(DWORD /*event*/) {
    const std::lock_guard lock(watched_files().mutex);
    for (const RemovedOnSignal::Slot& slot : watched_files().slots) DeleteFileW(slot.path.c_str());
    return FALSE;
}

}  // namespace

RemovedOnSignal::RemovedOnSignal(const std::filesystem::path& path) {
    [[maybe_unused]] static const BOOL installed = SetConsoleCtrlHandler(remove_watched_files, TRUE);
    const std::lock_guard lock(watched_files().mutex);
    slot_ = &watched_files().slots.emplace_back(Slot{path});
}

RemovedOnSignal::~RemovedOnSignal() {
    const std::lock_guard lock(watched_files().mutex);
    watched_files().slots.remove_if([&](const Slot& slot) { return &slot == slot_; });
}

}  // namespace cleave
