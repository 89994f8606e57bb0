#pragma once

#include "trees/tree_type.hpp"

namespace cleave {

const TreeType& bsp_type();

}  // namespace cleave
