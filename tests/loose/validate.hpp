#pragma once

#include <string>

#include "cleave/loose/loose_octree.hpp"

namespace cleave::testing {

// The first of a loose octree's invariants that does not hold, or nothing if all do.
std::string first_fault(const LooseOctree& tree);

}  // namespace cleave::testing
