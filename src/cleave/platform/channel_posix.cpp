#include <poll.h>
#include <sys/socket.h>

#include <cassert>
#include <cerrno>

#include "cleave/platform/channel.hpp"

namespace cleave {
namespace {

// Turns the result of send or recv into a count. If the socket was not ready, waits for `event`.
std::size_t bytes_transferred(ssize_t result, int socket, short event, std::chrono::milliseconds wait) {
    if (result > 0) return static_cast<std::size_t>(result);
    if (result == 0 || (errno != EAGAIN && errno != EINTR)) throw ChannelClosed();
    pollfd waiting{socket, event, 0};
    poll(&waiting, 1, static_cast<int>(wait.count()));
    return 0;
}

}  // namespace

std::size_t Channel::send_some(std::span<const char> bytes, std::chrono::milliseconds wait) const {
    assert(!bytes.empty());
    const int socket = end_.number();
    return bytes_transferred(send(socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL), socket, POLLOUT,
                             wait);
}

std::size_t Channel::receive_some(std::span<char> into, std::chrono::milliseconds wait) const {
    assert(!into.empty());
    const int socket = end_.number();
    return bytes_transferred(recv(socket, into.data(), into.size(), MSG_DONTWAIT), socket, POLLIN, wait);
}

}  // namespace cleave
