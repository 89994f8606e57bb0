#include "cleave/platform/output_stream.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <mutex>
#include <string>

namespace cleave {

// A signal handler may traverse the list at any moment and on any thread, so slots are reused but never freed.
struct RemovedOnSignal::Slot {
    enum class State { vacant, watched, removing };

    std::atomic<State> state{State::vacant};
    std::string path;  // changed only while vacant
    Slot* next = nullptr;
};

namespace {

using SignalSlot = RemovedOnSignal::Slot;

std::atomic<SignalSlot*> signal_slots{nullptr};

void remove_files_and_reraise(int number) {
    for (SignalSlot* slot = signal_slots; slot != nullptr; slot = slot->next) {
        auto state = SignalSlot::State::watched;
        if (slot->state.compare_exchange_strong(state, SignalSlot::State::removing) ||
            state == SignalSlot::State::removing)
            unlink(slot->path.c_str());
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void install_handler_if_default(int number, void (*handler)(int)) {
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
    if (std::from_chars(name.data(), name.data() + name.size(), number).ptr != name.data() + name.size()) number = -1;
    const int copy = dup(number);
    if (copy < 0) return nullptr;
    std::FILE* const stream = fdopen(copy, "wb");
    if (stream == nullptr) close(copy);
    return stream;
}

bool flush_to_disk(std::FILE* stream) {
    // Pipes and some file systems do not support fsync, which is not an error.
    return std::fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

RemovedOnSignal::RemovedOnSignal(const std::filesystem::path& path) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE})
        install_handler_if_default(number, remove_files_and_reraise);
    // With SIGXFSZ ignored, exceeding the file size limit is an ordinary write error, like a full disk.
    install_handler_if_default(SIGXFSZ, SIG_IGN);

    slot_ = signal_slots;
    while (slot_ != nullptr && slot_->state != Slot::State::vacant) slot_ = slot_->next;
    if (slot_ == nullptr) {
        slot_ = new Slot{.next = signal_slots};
        signal_slots = slot_;
    }
    slot_->path = path;
    slot_->state = Slot::State::watched;
}

RemovedOnSignal::~RemovedOnSignal() {
    auto watched = Slot::State::watched;
    slot_->state.compare_exchange_strong(watched, Slot::State::vacant);
}

}  // namespace cleave
