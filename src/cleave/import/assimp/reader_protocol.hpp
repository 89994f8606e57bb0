// The protocol between the library and its reader program:
//
// 1. The reader sends reader_greeting(). The library continues only if it matches its own version.
// 2. The library sends the file's name, its bytes and its 3DS objects.
// 3. The reader sends messages, of which the last is `model`, `failed` or `out_of_time`.
//
// The reader opens no file itself, so a model in memory is served like one on disk. A change here needs a new
// kReaderProtocol, in reader_program.cpp.
#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>

#include "cleave/import/assimp/prepare/3ds.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/import/common/raw_model.hpp"
#include "cleave/platform/channel.hpp"

namespace cleave {

enum class ReaderMessage : char {
    companion = 'c',    // A name follows. The library answers whether it has that file, and if so with its bytes.
    parsed = 'p',       // Assimp has finished, and the scene is being flattened.
    model = 'm',        // A RawModel follows.
    failed = 'f',       // The cause follows.
    out_of_time = 't',  // The reader has used up its processor time.
};

// Serialises values over a Channel. Sending and receiving may both throw ChannelClosed.
class ReaderLink {
public:
    // Called at least every kPollInterval during a transfer, with the time since the last call. It may throw to abort.
    using PollCallback = std::function<void(std::chrono::nanoseconds)>;

    explicit ReaderLink(const Channel& channel, PollCallback on_poll = {})
        : channel_(channel), on_poll_(std::move(on_poll)) {}

    void send(const auto&... values) const { (transfer(values), ...); }

    template <class Value>
    Value receive() const {
        Value value{};  // NOLINT(bugprone-invalid-enum-default-initialization): the next line overwrites it.
        transfer(value);
        return value;
    }

    // Sends the bytes if they are const, and otherwise receives into them.
    template <class Byte>
    void transfer_bytes(std::span<Byte> bytes) const {
        while (!bytes.empty()) {
            const auto start = std::chrono::steady_clock::now();
            if constexpr (std::is_const_v<Byte>) {
                bytes = bytes.subspan(channel_.send_some(bytes, kPollInterval));
            } else {
                bytes = bytes.subspan(channel_.receive_some(bytes, kPollInterval));
            }
            if (on_poll_) on_poll_(std::chrono::steady_clock::now() - start);
        }
    }

private:
    static constexpr std::chrono::milliseconds kPollInterval{20};

    template <class Value>
    void transfer_array(Value* first, std::size_t count) const {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            using Byte = std::conditional_t<std::is_const_v<Value>, const char, char>;
            transfer_bytes(std::span(reinterpret_cast<Byte*>(first), count * sizeof(Value)));
        } else {
            for (Value& element : std::span(first, count)) transfer(element);
        }
    }

    // Lists each type's fields once for both directions: a const value is sent, and a non-const one is received.
    template <class Value>
    void transfer(Value& value) const {
        using Type = std::remove_const_t<Value>;
        const auto each = [this](auto&... fields) { (this->transfer(fields), ...); };
        if constexpr (requires { value.data(); }) {
            if constexpr (std::is_const_v<Value>) {
                send(value.size());
            } else {
                const auto size = receive<std::size_t>();
                // Only a reader whose memory Assimp has corrupted sends such a size.
                if (size > kMaxFileBytes) throw ChannelClosed();
                value.resize(size);
            }
            transfer_array(value.data(), value.size());
        } else if constexpr (std::is_trivially_copyable_v<Type>) {
            transfer_array(&value, 1);
        } else if constexpr (std::is_same_v<Type, Object3ds>) {
            each(value.name, value.pivots);
        } else if constexpr (std::is_same_v<Type, Texture>) {
            each(value.name, value.encoded);
        } else if constexpr (std::is_same_v<Type, RawMaterial>) {
            each(value.name, value.colour, value.opacity, value.texture, value.texture_replaces_colour,
                 value.alpha_mode, value.alpha_cutoff, value.alpha_texture, value.wrap_u, value.wrap_v,
                 value.uv_transform);
        } else if constexpr (std::is_same_v<Type, RawModel>) {
            each(value.positions, value.triangles, value.fans, value.normals, value.uvs, value.colours, value.runs,
                 value.objects, value.materials, value.embedded, value.up, value.lines_and_points,
                 value.curved_surfaces, value.warnings);
        } else {
            each(value.values, value.corners);  // an Attribute
        }
    }

    const Channel& channel_;
    PollCallback on_poll_;
};

}  // namespace cleave
