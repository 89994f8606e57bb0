// Draws a tree's cells as lines: which nodes are drawn, and how.
#pragma once

#include <array>

#include "frame/legends.hpp"
#include "frame/screen_scale.hpp"
#include "trees/tree.hpp"

namespace cleave {

enum class Cells : std::uint8_t { leaves, all, none };

struct CellChoice {
    Cells cells = Cells::leaves;
    glm::ivec2 depths{0};  // inclusive; a node at the deepest of them is drawn as a leaf
    NodeId subtree = 0;
    Theme theme = Theme::dark;
    // If set, cells out of view are skipped, and a node whose children are too small to read is drawn as a leaf. At
    // most kMostBoxes nodes are then drawn, and the work is bounded too.
    std::optional<ScreenScale> scale;

    bool operator==(const CellChoice&) const = default;
};

// The lines and their legends travel together, so that a legend can never describe another tree.
struct CellDrawing {
    Sketch sketch;
    std::vector<Legend> legends;
};

// One way to draw nodes, such as by their boxes or by their planes. Several kinds of tree may share it.
class CellStyle {
public:
    struct Traits {
        std::string_view label;         // the label of the Cells control
        std::string_view depth_legend;  // the title of the colour scale
        std::array<Choice, 2> choices;  // what Cells::leaves and Cells::all mean in this style
        float hidden_opacity;           // of lines behind the model
    };

    explicit CellStyle(const Traits& traits) : traits_(traits) {}
    virtual ~CellStyle() = default;

    const Traits& traits() const { return traits_; }

    // How many levels below the top of the picture are drawn unless the user chooses.
    virtual std::uint32_t default_levels(const Tree& tree) const { return tree.summary().depth; }
    // Returns whether the node is drawn. `deepest` is true if none of its descendants will be.
    virtual bool draws(const NodeTable& nodes, NodeId node, bool deepest, Cells cells) const = 0;
    // `scale` gives each depth its colour.
    virtual void draw(Sketch& sketch, const Tree& tree, NodeId node, const CellChoice& choice,
                      const ColourScale& scale) const = 0;
    // Adds legends for any colours other than the depth scale.
    virtual void add_legends(std::vector<Legend>& /*legends*/, const CellChoice& /*choice*/) const {}

    virtual void draw_selected(Sketch& sketch, const Tree& tree, NodeId node, const Palette& palette) const = 0;
    // Whether draw_selected() also shows the node's triangles, so that the picture need not tint them.
    virtual bool shows_selected_triangles(const Tree& /*tree*/, NodeId /*node*/) const { return false; }

private:
    Traits traits_;
};

// The style that draws each node as its box.
const CellStyle& box_cells();

CellDrawing draw_cells(const Shared<Tree>& tree, const CellChoice& choice, Progress& progress);

// What to highlight: the selected node, and the leaves whose depth or triangle count lies in a histogram's bar.
struct Marks {
    NodeId selected = kNoNode;
    std::optional<glm::ivec2> depths;
    std::optional<glm::ivec2> counts;
    Theme theme = Theme::dark;

    bool operator==(const Marks&) const = default;
};

Sketch draw_marks(const Shared<Tree>& tree, const Marks& marks, Progress& progress);

}  // namespace cleave
