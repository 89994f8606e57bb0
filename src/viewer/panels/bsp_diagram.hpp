#pragma once

#include "scene/tree.hpp"

namespace cleave {

struct App;

inline bool fits_diagram(const Tree& tree) { return tree.node_count() <= 60; }

// A small BSP as a tree of its polygons, with the eye's side of each plane and the order that follows.
void bsp_diagram(App& app, const Shared<Tree>& tree);

}  // namespace cleave
