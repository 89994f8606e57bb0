// The flags that query, tune and cost share.
#pragma once

#include "cleave/geometry/placement.hpp"
#include "cli/request.hpp"

namespace cleave {

// Returns the placement that --transform gives. Throws UsageError for a bad matrix or for conflicting query flags.
Placement checked_placement(const Request& request);

}  // namespace cleave
