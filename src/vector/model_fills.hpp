#pragma once

#include "vector/pane_scene.hpp"
#include "vector/vector_picture.hpp"

namespace cleave::vectors {

// Returns a group with no name that, painted over those of the earlier layers, gives what the renderer draws.
VectorGroup model_fills(const PaneScene& pane, std::uint16_t layer, Progress& progress);

}  // namespace cleave::vectors
