// What every format's reader is given. A reader turns it into a RawModel, or throws Error with the cause alone; the
// caller adds the file name.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "cleave/file/byte_source.hpp"
#include "cleave/import/common/raw_model.hpp"
#include "cleave/import/from_memory.hpp"

namespace cleave {

struct ModelSource {
    std::string file_name;  // without its folder; the extension selects the format
    ByteSource& input;
    const CompanionFinder& companions;
    Progress& progress;  // runs from 0 to 1 over the reading alone

    // Reports the fraction of the input that has been consumed. It is cheap enough to call on every iteration.
    void report_periodically(std::size_t iteration, std::size_t bytes_left) const {
        constexpr std::size_t kIterationsPerReport = 4096;
        if (iteration % kIterationsPerReport == 0)
            progress.report(input.size() - std::min(input.size(), bytes_left), input.size());
    }
};

// The element counts that a file's header declares.
struct HeaderCounts {
    std::uint64_t vertices = 0;
    std::uint64_t faces = 0;
};

}  // namespace cleave
