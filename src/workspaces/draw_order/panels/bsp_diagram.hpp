#pragma once

#include "workspaces/common/panels/view_editor.hpp"

namespace cleave {

// Draws the diagram of `tree`, in which a click selects a node.
void bsp_diagram(ViewEditor& editor, const Diagram& diagram, const Tree& tree);

}  // namespace cleave
