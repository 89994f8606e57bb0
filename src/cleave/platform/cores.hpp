#pragma once

namespace cleave {

// The number of logical cores that this process may run on. It is at least 1.
unsigned usable_cores();

}  // namespace cleave
