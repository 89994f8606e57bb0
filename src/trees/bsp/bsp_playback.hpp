#pragma once

#include <vector>

#include "trees/node_table.hpp"

namespace cleave {

// A BSP is shown growing one node at a time, level by level. Returns the step that creates each node, counting from 1.
std::vector<std::uint32_t> creation_steps(const NodeTable& nodes);

}  // namespace cleave
