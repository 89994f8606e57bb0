// A channel is a named pipe that never blocks. Windows can only wait on a pipe by leaving a transfer pending, and a
// pending write that is cancelled does not say how much it sent. So an end that cannot go on sleeps for a moment.
#include <algorithm>
#include <cassert>

#include "cleave/platform/channel.hpp"
#include "cleave/platform/win32.hpp"

namespace cleave {
namespace {

// A write that does not fit may send nothing at all, so this is well under the pipe's capacity.
constexpr std::size_t kMaxTransferBytes = std::size_t{256} << 10;

DWORD transfer_size(std::size_t bytes) { return static_cast<DWORD>(std::min(bytes, kMaxTransferBytes)); }

std::size_t pause_if_none(DWORD transferred, std::chrono::milliseconds wait) {
    if (transferred == 0 && wait.count() > 0) Sleep(1);
    return transferred;
}

}  // namespace

std::size_t Channel::send_some(std::span<const char> bytes, std::chrono::milliseconds wait) const {
    assert(!bytes.empty());
    DWORD sent = 0;
    if (!WriteFile(handle_of(end_), bytes.data(), transfer_size(bytes.size()), &sent, nullptr)) throw ChannelClosed();
    return pause_if_none(sent, wait);
}

std::size_t Channel::receive_some(std::span<char> into, std::chrono::milliseconds wait) const {
    assert(!into.empty());
    DWORD received = 0;
    if (!ReadFile(handle_of(end_), into.data(), transfer_size(into.size()), &received, nullptr) &&
        GetLastError() != ERROR_NO_DATA)
        throw ChannelClosed();
    return pause_if_none(received, wait);
}

}  // namespace cleave
