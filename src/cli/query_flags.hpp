// The flags that query and tune share.
#pragma once

#include "cleave/geometry/placement.hpp"
#include "cli/request.hpp"

namespace cleave {

// From --transform. Throws UsageError for a bad matrix, or for query flags that do not go together.
Placement checked_placement(const Request& request);

}  // namespace cleave
