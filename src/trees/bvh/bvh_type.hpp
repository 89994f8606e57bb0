#pragma once

#include "trees/tree_type.hpp"

namespace cleave {

const TreeType& bvh_type();

}  // namespace cleave
