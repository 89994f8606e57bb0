// A channel's descriptor is its number in src/web/scripts/workers.js.
#include <emscripten/val.h>

#include <algorithm>
#include <cstdint>

#include "cleave/platform/browser.hpp"
#include "cleave/platform/channel.hpp"

namespace cleave {
namespace {

// Each part is copied in one go, which the page must wait for.
constexpr std::size_t kMostBytesInMessage = std::size_t{4} << 20;
constexpr std::chrono::milliseconds kMessagePollInterval{2};

template <class Result>
Result call_channel(const char* method, const Descriptor& end, std::span<const char> bytes) {
    const auto* const first = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const emscripten::val view(emscripten::typed_memory_view(bytes.size(), first));
    return emscripten::val::module_property("channels").call<Result>(method, end.number(), view);
}

}  // namespace

std::size_t Channel::send_some(std::span<const char> bytes, std::chrono::milliseconds /*wait*/) const {
    const std::size_t count = std::min(bytes.size(), kMostBytesInMessage);
    call_channel<void>("send", end_, bytes.first(count));
    return count;
}

std::size_t Channel::receive_some(std::span<char> into, std::chrono::milliseconds wait) const {
    const int count = call_channel<int>("receive", end_, into);
    if (count < 0) throw ChannelClosed();
    if (count == 0) sleep_fiber(std::min(wait, kMessagePollInterval));
    return static_cast<std::size_t>(count);
}

}  // namespace cleave
