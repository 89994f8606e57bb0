// Tells in words, and as a diagram, how a BSP was built and how it paints.
#pragma once

#include "frame/diagram.hpp"
#include "workspaces/draw_order/polygons.hpp"

namespace cleave {

inline constexpr std::uint32_t kMostNodesInDiagram = 60;

// Says what the node's plane does to the polygons that reach it, as in "1 cuts 2 into 2a (front) and 2b (back)."
std::string node_sentence(const Tree& tree, const Polygons& polygons, NodeId node);

// The tree after `step` of its nodes have been built, with the polygons that wait on each side.
Diagram growing_diagram(const Tree& tree, const Polygons& polygons, std::uint32_t step);

// The whole tree, with the camera's side of each plane. `list` is its order from there, and the node of the piece
// `painting` is marked.
Diagram painting_diagram(const Tree& tree, const Polygons& polygons, const Viewpoint& viewpoint,
                         std::span<const TriangleId> list, std::optional<TriangleId> painting);

}  // namespace cleave
