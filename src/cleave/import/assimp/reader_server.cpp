// The reader program's side of the protocol in reader_protocol.hpp.
#include <cstdio>
#include <new>

#include "cleave/import/assimp/importer.hpp"
#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/import/assimp/reader_protocol.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/import/reader_program.hpp"
#include "cleave/platform/child_process.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

// Limits this process's CPU time and memory according to the input size. The limits are lifted before anything is sent,
// so that `out_of_time` is never written into the middle of another message.
void limit_for_input(std::size_t bytes) {
    const auto time = kAssimpBaseTime + kAssimpTimePerByte * static_cast<std::int64_t>(bytes);
    limit_own_resources(std::chrono::duration_cast<std::chrono::seconds>(time),
                        kAssimpBaseMemory + kAssimpMemoryPerByte * bytes,
                        static_cast<char>(ReaderMessage::out_of_time));
}

RawModel import_for_parent(const ReaderLink& link) {
    const auto file_name = link.receive<std::string>();
    const auto bytes = link.receive<std::string>();
    const AssimpInput input{file_name, bytes, link.receive<std::vector<Object3ds>>()};

    std::size_t input_bytes = bytes.size();
    const auto ask_for_companion = [&](std::string_view name) {
        lift_own_resource_limits();
        link.send(ReaderMessage::companion, name);
        std::optional<std::string> companion;
        if (link.receive<bool>()) input_bytes += companion.emplace(link.receive<std::string>()).size();
        limit_for_input(input_bytes);
        return companion;
    };
    // Instancing can turn a small file into a large model, so the limits are lifted for flattening, which has its own.
    const auto on_parsed = [&] {
        lift_own_resource_limits();
        link.send(ReaderMessage::parsed);
    };
    limit_for_input(input_bytes);
    return import_with_assimp(input, ask_for_companion, on_parsed);
}

void answer_parent(const ReaderLink& link) {
    const auto refuse = [&](std::string_view cause) {
        lift_own_resource_limits();
        link.send(ReaderMessage::failed, printable(cause));
    };
    try {
        link.send(ReaderMessage::model, import_for_parent(link));
    } catch (const std::bad_alloc&) {
        refuse("asks for more memory than its size could justify; " + std::string(kExportAdvice));
    } catch (const std::exception& failure) {
        refuse(failure.what());
    }
}

}  // namespace

int serve_as_reader() {
    const Channel channel = connect_to_parent();
    const ReaderLink link(channel);
    try {
        const std::string greeting = reader_greeting();
        link.transfer_bytes(std::span(greeting));
        answer_parent(link);
        return 0;
    } catch (const ChannelClosed&) {
        std::fputs("cleave's reader is started by the cleave library, and is of no use alone\n", stderr);
        return 1;
    }
}

}  // namespace cleave
