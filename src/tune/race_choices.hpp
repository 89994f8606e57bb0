#pragma once

#include <filesystem>
#include <set>

#include "tune/tuner.hpp"

namespace cleave {

// What the user of the viewer has chosen to race.
struct RaceChoices {
    Workload workload = Workload::rays;
    std::filesystem::path file;  // of queries; if it is empty, they are generated
    std::set<const TreeType*> left_out;

    bool operator==(const RaceChoices&) const = default;
};

}  // namespace cleave
