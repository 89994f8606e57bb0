// The ways to triangulate part of a patchwork anew without changing its surface. Each returns nothing if it would make
// a triangle that is inside out, or too thin to survive rounding.
#pragma once

#include <optional>

#include "mend/patchwork.hpp"

namespace cleave {

struct PatchEdge {
    PatchId patch;
    int edge;  // from this corner to the next
};

// A new corner on an edge, which is joined to the corner across from it.
struct EdgeSplit {
    PatchEdge where;
    double at;  // from 0 at the edge's start to 1 at its end
};

// Some splits, and then perhaps a flip, which swaps the edge between two triangles of a face for the other diagonal.
// Two splits of one triangle cut its corner off. A split on each of two opposite sides of a quad, with a flip of its
// diagonal, cuts it into two quads.
struct Recipe {
    std::vector<EdgeSplit> splits;
    std::optional<PatchEdge> flip;
};

// Without `t_junctions`, every patch along a split edge is split.
std::optional<Edit> edit_of(const Patchwork& work, const Recipe& recipe, bool t_junctions);

// Returns the same edge in the one other patch along it, if that is of the same face.
std::optional<PatchEdge> twin_in_face(const Patchwork& work, PatchEdge edge);

// Returns the neighbouring corners towards which a corner that an edit made can slide: those along the crease or border
// that it lies on, or all of them if it lies within a face.
std::vector<glm::vec3> slide_targets(const Patchwork& work, glm::vec3 corner);

// Slides the corner a share of the way to one of its slide_targets(). At 1 it is removed, which frees triangles.
std::optional<Edit> slide(const Patchwork& work, glm::vec3 corner, glm::vec3 target, double share);

}  // namespace cleave
