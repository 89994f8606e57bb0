#include "export/system_files.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <mutex>
#include <string>

namespace cleave {

// A handler may walk the list at any moment, on any thread, so slots are used again but never freed.
struct RemovedOnSignal::Slot {
    enum class Use { vacant, watched, removing };

    std::atomic<Use> use{Use::vacant};
    std::string path;  // changed only while vacant
    Slot* next = nullptr;
};

namespace {

using SignalSlot = RemovedOnSignal::Slot;

std::atomic<SignalSlot*> signal_slots{nullptr};

void remove_files_and_end(int number) {
    for (SignalSlot* slot = signal_slots; slot != nullptr; slot = slot->next) {
        auto use = SignalSlot::Use::watched;
        if (slot->use.compare_exchange_strong(use, SignalSlot::Use::removing) || use == SignalSlot::Use::removing)
            unlink(slot->path.c_str());
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void handle_if_unclaimed(int number, void (*handler)(int)) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
    action.sa_handler = handler;
    sigaction(number, &action, nullptr);
}

}  // namespace

std::FILE* open_stream(const std::filesystem::path& path, const char* mode) { return std::fopen(path.c_str(), mode); }

bool names_descriptor(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::equivalent(path.parent_path(), "/dev/fd", ignored);
}

std::FILE* open_descriptor(const std::filesystem::path& path) {
    const std::string name = path.filename();
    int number = -1;
    std::from_chars(name.data(), name.data() + name.size(), number);
    const int copy = dup(number);
    if (copy < 0) return nullptr;
    std::FILE* const stream = fdopen(copy, "wb");
    if (stream == nullptr) close(copy);
    return stream;
}

bool flush_to_disk(std::FILE* stream) {
    // Pipes, and some file systems, have nothing to wait for.
    return std::fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

RemovedOnSignal::RemovedOnSignal(const std::filesystem::path& path) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE})
        handle_if_unclaimed(number, remove_files_and_end);
    // Passing the limit on file size is then an error like a full disk.
    handle_if_unclaimed(SIGXFSZ, SIG_IGN);

    slot_ = signal_slots;
    while (slot_ != nullptr && slot_->use != Slot::Use::vacant) slot_ = slot_->next;
    if (slot_ == nullptr) {
        slot_ = new Slot{.next = signal_slots};
        signal_slots = slot_;
    }
    slot_->path = path;
    slot_->use = Slot::Use::watched;
}

RemovedOnSignal::~RemovedOnSignal() {
    auto watched = Slot::Use::watched;
    slot_->use.compare_exchange_strong(watched, Slot::Use::vacant);
}

}  // namespace cleave
