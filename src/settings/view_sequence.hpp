// Views that are shown one after another, as the slides of a talk are.
#pragma once

#include <span>
#include <vector>

#include "settings/view_file.hpp"

namespace cleave {

struct ViewSequence {
    std::vector<View> views;   // at least one
    std::size_t position = 0;  // of the one that is shown

    bool operator==(const ViewSequence&) const = default;
};

// Reads every file at once, so that none fails in the middle of a talk. Throws Error, naming the file, if it is not a
// view or its model is missing.
ViewSequence read_views(std::span<const std::string> files, Progress* progress = nullptr);

// The bundled lesson, whose view files are in assets/tour.
ViewSequence tour_views();

}  // namespace cleave
