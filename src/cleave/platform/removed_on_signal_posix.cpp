#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <string>

#include "cleave/platform/removed_on_signal.hpp"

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
