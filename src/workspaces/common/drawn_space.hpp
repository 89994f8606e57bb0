// The region of space that a pane draws. Rays for picking and for the heat map are clipped to it.
#pragma once

#include <span>
#include <vector>

#include "frame/frame.hpp"
#include "workbench/workbench.hpp"

namespace cleave {

// Returns the planes that bound the region, facing inward: the section plane and the faces of an isolated node.
std::vector<Plane> drawn_space(const Pane& pane, Workbench& bench, const Settings& settings);

// Returns the part of the ray that lies in front of all the planes.
Ray clipped(Ray ray, std::span<const Plane> planes);

}  // namespace cleave
