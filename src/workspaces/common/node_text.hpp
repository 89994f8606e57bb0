#pragma once

#include <string>

#include "trees/tree.hpp"

namespace cleave {

// Names a node, as in "Leaf at depth 5: top left back".
std::string node_title(const Tree& tree, NodeId node, UpAxis up);
// Explains a selected node over the picture: its title, what it holds, and why it was or was not subdivided.
std::string node_caption(const Tree& tree, NodeId node, UpAxis up);

}  // namespace cleave
