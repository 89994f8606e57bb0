// An octree's cells and a BSP's planes, as lines.
#pragma once

#include "scene/frame.hpp"
#include "scene/tree.hpp"

namespace cleave {

inline constexpr int kLeastColouredDepth = OctreeSettings{}.max_depth;

struct CellChoice {
    Cells cells = Cells::leaves;
    glm::ivec2 depths{0};  // both ends included; a node at the deep end counts as a leaf
    NodeId subtree = 0;
    Theme theme = Theme::dark;

    bool operator==(const CellChoice&) const = default;
};

CellChoice cell_choice(const Tree& tree, const Settings& settings);
Sketch sketch_cells(const Shared<Tree>& tree, const CellChoice& choice, Progress& progress);
std::vector<Legend> cell_legends(const Tree& tree, const CellChoice& choice);

// A BSP node's plane within its own cell, anticlockwise from the front. Empty if it has none.
Polygon plane_in_cell(const Tree& tree, NodeId node);

// A BSP node's plane, with its front and back in their colours.
void sketch_plane(Sketch& sketch, const Tree& tree, NodeId node, Colour outline, const Palette& palette);

// The selected node, and the leaves that a histogram's bar stands for.
struct Marks {
    NodeId selected = kNoNode;
    std::optional<glm::ivec2> depths;
    std::optional<glm::ivec2> counts;
    Theme theme = Theme::dark;

    bool operator==(const Marks&) const = default;
};

// Whether a selected node's triangles are among the marks, clipped to its cell: whole, one large wall would hide the
// small ones that fill a leaf.
inline bool sketches_triangles(const Tree& tree, NodeId node) {
    return tree.octree() != nullptr && tree.is_leaf(node) && tree.entries(node).count <= 5000;
}

Sketch sketch_marks(const Shared<Tree>& tree, const Marks& marks, Progress& progress);

}  // namespace cleave
