// The parent's side of the protocol in reader_protocol.hpp.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

#include "cleave/import/assimp/importer.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

// Runs import_with_assimp in a child process of `program`. Throws Error if the child crashes, or takes longer than
// `base_time` plus an allowance per input byte. Returns nothing if `program` is missing or is not a reader of this
// version.
std::optional<RawModel> import_in_reader(const std::filesystem::path& program, const AssimpInput& input,
                                         const CompanionFinder& companions, Progress& progress,
                                         std::chrono::nanoseconds base_time = kWallClockFactor * kAssimpBaseTime);

}  // namespace cleave
