// The edges of many boxes as few lines. Neighbouring cells of a tree share most of their edges, and those continue
// each other, so an octree needs about a quarter as many lines as it has edges.
#pragma once

#include <span>
#include <vector>

#include "frame/sketch.hpp"

namespace cleave {

// One line that stands for the coinciding and adjoining edges of boxes with the same colour and width.
struct EdgeRun {
    Stroke line;
    float box_diagonal;  // of the box that gave its first edge
    float overlap;       // the mean number of edges that coincide along it
};

std::vector<EdgeRun> merged_edges(std::span<const Stroke> boxes);

}  // namespace cleave
