// A layer's wireframe and cut edges.
#pragma once

#include "vector/pane_scene.hpp"
#include "vector/polylines.hpp"

namespace cleave::vectors {

enum class EdgeKind : std::uint8_t { wireframe, cut };

struct EdgePen {
    Colour colour;
    float width;
    float tiny_opacity;      // on the smallest triangles, which the edges would otherwise cover
    bool contrasts = false;  // it takes the cut_colour() of each surface
};

// Returns each visible stretch once. Edges are as translucent as their surface, and fainter behind another.
std::vector<PenStroke> model_edges(const PaneScene& pane, std::uint16_t layer, EdgeKind kind, const EdgePen& pen,
                                   Progress& progress);

}  // namespace cleave::vectors
