// Assimp crashes, hangs or exhausts memory on some damaged files, and cannot be cancelled. It therefore runs in a child
// process, the reader program, which can die without harming its parent. assimp/reader_protocol.hpp describes the
// messages between the two.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cleave {

// The only argument that a reader is started with.
inline constexpr std::string_view kReaderArgument = "--serve-as-reader";

// The path last passed to set_reader_program, or an empty path.
std::filesystem::path reader_program();

// The handshake: the first bytes that a reader sends. Its text differs between versions, but its length never does.
std::string reader_greeting();

// The body of a reader's main function. It reads one model for the parent process, and returns the exit status.
int serve_as_reader();

}  // namespace cleave
