// The reader of each format. They throw Error with the cause alone; read_model adds the file's name.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/import/byte_source.hpp"
#include "cleave/import/from_memory.hpp"
#include "cleave/import/raw_model.hpp"

namespace cleave {

// The share of a load's progress that goes to the reader; the rest is finish_model's.
inline constexpr float kReadingShare = 0.8F;

struct ModelSource {
    std::string file_name;  // with no folder; its extension gives the format
    ByteSource& input;
    const CompanionFinder& companions;
    Progress& progress;

    void report(std::size_t done, std::size_t total) const {
        progress.report(kReadingShare * static_cast<float>(done) / static_cast<float>(total));
    }
    // For a loop to call at every step.
    void report_step(std::size_t step, std::size_t bytes_left) const {
        constexpr std::size_t kStepsBetweenReports = 4096;
        if (step % kStepsBetweenReports == 0) report(input.size() - std::min(input.size(), bytes_left), input.size());
    }
};

RawModel read_obj(const ModelSource& source);
RawModel read_stl(const ModelSource& source);
RawModel read_ply(const ModelSource& source);
RawModel read_off(const ModelSource& source);
RawModel read_with_assimp(const ModelSource& source);

std::vector<std::string> assimp_extensions();

}  // namespace cleave
