// One ship of the fleet, with the three shapes that place it in the loose octree.
#pragma once

#include "frame/frame.hpp"
#include "workspaces/fleet/fleet.hpp"

namespace cleave {

// Returns the cell itself or, if `loose`, its loose bounds.
Box box_of(const LooseCell& cell, bool loose);

// Draws the ship's sphere, its cell and that cell's loose bounds, and says how they lie and when the cell changed.
// `to_pane` maps the fleet's space into the pane's.
void add_selected_ship(Pane& pane, const Fleet& fleet, std::uint32_t ship, const glm::dmat4& to_pane, Theme theme);

// Returns the ship at a point of the pane, whose coordinates run from -1 to 1. A small ship need only be near it.
std::optional<std::uint32_t> ship_at(const Pane& pane, glm::dvec2 screen, const Fleet& fleet,
                                     const glm::dmat4& to_pane);

}  // namespace cleave
