#include "cleave/import/assimp/reader_client.hpp"

#include <algorithm>
#include <system_error>

#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/import/assimp/reader_protocol.hpp"
#include "cleave/import/reader_program.hpp"
#include "cleave/platform/child_process.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

// A poll that takes longer than this means that the host was suspended, so the excess does not count against the
// reader.
constexpr std::chrono::nanoseconds kMaxCountedWait = std::chrono::seconds(1);

Error timeout_error() {
    return Error("takes Assimp far longer than its size could justify; " + std::string(kExportAdvice));
}

class ReaderClient {
public:
    ReaderClient(const Channel& channel, Progress& progress, std::chrono::nanoseconds base_time)
        : time_left_(base_time), link_(channel, [this, &progress](std::chrono::nanoseconds waited) {
              progress.throw_if_cancelled();
              time_left_ -= std::min(waited, kMaxCountedWait);
              if (time_left_.count() < 0) throw timeout_error();
          }) {}

    bool handshake() const {
        const std::string expected = reader_greeting();
        std::string greeting(expected.size(), '\0');
        try {
            link_.transfer_bytes(std::span<char>(greeting));
        } catch (const ChannelClosed&) {
            return false;
        }
        return greeting == expected;
    }

    RawModel read(const AssimpInput& input, const CompanionFinder& companions) {
        allow_time_for(input.bytes.size());
        link_.send(input.file_name, input.bytes, input.objects_3ds);
        for (;;) {
            switch (link_.receive<ReaderMessage>()) {
                case ReaderMessage::companion: send_companion(companions(link_.receive<std::string>())); break;
                case ReaderMessage::parsed: time_left_ += kFlatteningTime; break;
                case ReaderMessage::model: return link_.receive<RawModel>();
                case ReaderMessage::failed: throw Error(link_.receive<std::string>());
                case ReaderMessage::out_of_time: throw timeout_error();
                default: throw ChannelClosed();
            }
        }
    }

private:
    void allow_time_for(std::size_t bytes) {
        time_left_ += kWallClockFactor * kAssimpTimePerByte * static_cast<std::int64_t>(bytes);
    }

    void send_companion(const std::optional<std::string>& bytes) {
        if (bytes) allow_time_for(bytes->size());
        try {
            link_.send(bytes.has_value());
            if (bytes) link_.send(*bytes);
        } catch (const ChannelClosed&) {
            return;  // the reader's last message may still say why it has ended
        }
    }

    std::chrono::nanoseconds time_left_;
    ReaderLink link_;
};

std::unique_ptr<ChildProcess> start_reader(const std::filesystem::path& program) {
    try {
        return program.empty() ? nullptr : ChildProcess::start(program, std::string(kReaderArgument));
    } catch (const std::system_error& error) {
        throw Error("cannot start its reader: " + error.code().message());
    }
}

}  // namespace

std::optional<RawModel> import_in_reader(const std::filesystem::path& program, const AssimpInput& input,
                                         const CompanionFinder& companions, Progress& progress,
                                         std::chrono::nanoseconds base_time) {
    const std::unique_ptr<ChildProcess> reader = start_reader(program);
    if (!reader) return std::nullopt;
    ReaderClient client(reader->channel(), progress, base_time);
    if (!client.handshake()) return std::nullopt;
    try {
        return client.read(input, companions);
    } catch (const ChannelClosed&) {
        throw Error("Assimp crashed while reading it; " + std::string(kExportAdvice));
    }
}

}  // namespace cleave
