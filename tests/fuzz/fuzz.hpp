// What the fuzz targets share. Each source file here is one target, and defines fuzz_one.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "cleave/import/common/model_source.hpp"
#include "cleave/import/detect/file_type.hpp"
#include "cleave/import/finish/finish.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/threads.hpp"
#include "import/validate.hpp"

namespace cleave::fuzz {

// May throw Error, whose message must then be one printable line. Any other exception is a finding.
void fuzz_one(std::string_view bytes);

inline void require(bool holds, const std::string& invariant) {
    if (holds) return;
    std::fprintf(stderr, "broken invariant: %s\n", invariant.c_str());
    std::abort();
}

// As read_model, but it never hands the bytes on to Assimp.
inline void read_and_validate(
    RawModel (*read)(const ModelSource&), std::string_view bytes,
    const CompanionFinder& companions = [](std::string_view) { return std::nullopt; }) {
    Progress progress;
    ByteSource input = ByteSource::of_memory(bytes);
    detect_file_type(input);
    RawModel raw = read({"model", input, companions, progress});
    const std::string broken = testing::broken_invariant(finish_model(std::move(raw), "model", companions, progress));
    require(broken.empty(), broken);
}

}  // namespace cleave::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // With one thread, the same input always covers the same code.
    [[maybe_unused]] static const bool serial = (cleave::set_thread_limit(1), true);
    try {
        cleave::fuzz::fuzz_one({reinterpret_cast<const char*>(data), size});
    } catch (const cleave::Error& error) {
        cleave::fuzz::require(cleave::printable(error.what()) == error.what(), "an error is one printable line");
    }
    return 0;
}
