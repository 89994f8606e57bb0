#pragma once

#include "trees/tree_type.hpp"

namespace cleave {

const TreeType& octree_type();

}  // namespace cleave
