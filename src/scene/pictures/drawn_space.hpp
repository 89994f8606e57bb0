// Rays count only where the picture shows something.
#pragma once

#include <span>
#include <vector>

#include "scene/frame.hpp"
#include "scene/workbench.hpp"

namespace cleave {

// The planes in front of which the pane draws: its section, and the faces of an isolated node.
std::vector<Plane> drawn_space(const Pane& pane, Workbench& bench, const Settings& settings);

// The part of the ray in front of them all.
Ray clipped(Ray ray, std::span<const Plane> planes);

}  // namespace cleave
