// Writes the nodes of a tree of boxes to a JSON file or a C header. Each node's children must have consecutive ids.
#pragma once

#include "trees/tree.hpp"

namespace cleave {

void write_box_node_json(TextBuffer& text, const Tree& tree, NodeId id);
// `slots` is a sentence that says what a child's slot means in this tree.
void write_box_nodes_header(const HeaderWriter& header, const Tree& tree, std::string_view slots);
CompactNodes compact_box_nodes(const Tree& tree, const CompactMesh& compact);

}  // namespace cleave
