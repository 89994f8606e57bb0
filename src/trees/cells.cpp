#include "trees/cells.hpp"

#include <algorithm>
#include <utility>

#include "report/number_text.hpp"

namespace cleave {
namespace {

constexpr std::size_t kNodesPerReport = 1024;

class BoxCells final : public CellStyle {
public:
    BoxCells()
        : CellStyle({"Cells",
                     "cell depth",
                     {{{"leaves", "Leaves", "Draws the cells that are not subdivided."},
                       {"all", "All", "Draws every node's cell."}}},
                     0.1F}) {}

    bool draws(const NodeTable& /*nodes*/, NodeId /*node*/, bool deepest, Cells cells) const override {
        return deepest || cells == Cells::all;
    }

    void draw(Sketch& sketch, const Tree& tree, NodeId id, const CellChoice& choice,
              const ColourScale& scale) const override {
        const Node& node = tree.nodes()[id];
        const bool empty = node.triangles == 0;
        sketch.box(node.box,
                   empty ? faded(palette_of(choice.theme).faint, 0.2F) : faded(scale.colour(node.depth), 0.7F), 1.1F);
    }

    void draw_selected(Sketch& sketch, const Tree& tree, NodeId id, const Palette& palette) const override {
        const Node& node = tree.nodes()[id];
        sketch.box(node.box, palette.selection, 2.5F);
        if (tree.children_overlap()) {
            for (const NodeId child : tree.nodes().children(id)) {
                const Node& below = tree.nodes()[child];
                sketch.box(below.box, below.slot == 0 ? palette.front : palette.back, 1.5F);
            }
        }
        if (!shows_selected_triangles(tree, id)) return;
        // They are clipped to the cell, because one large wall would hide the small triangles that fill a leaf.
        for (std::uint32_t entry = node.entries.first; entry < node.entries.end(); ++entry) {
            Polygon part = polygon_of(tree.surface().corners(tree.triangle_at(entry)));
            clip(part, node.box);
            sketch.fill(part, faded(palette.selection, 0.3F), faded(palette.selection, 0.3F));
            sketch.outline(part, faded(palette.ink, 0.7F), 1);
        }
    }

    bool shows_selected_triangles(const Tree& tree, NodeId id) const override {
        // Clipping more would delay the selection noticeably.
        constexpr std::uint32_t kMostClipped = 5000;
        const Node& node = tree.nodes()[id];
        return node.is_leaf() && node.entries.count <= kMostClipped;
    }
};

struct ChosenNodes {
    std::vector<NodeId> nodes;  // in breadth-first order
    bool thinned = false;       // some are drawn in place of their descendants
};

// Descends only into nodes whose diagonals span `least_pixels`. Returns nothing if that reaches too many.
std::optional<ChosenNodes> nodes_down_to(float least_pixels, const Tree& tree, const CellChoice& choice,
                                         Progress& progress) {
    const NodeTable& nodes = tree.nodes();
    const std::optional<ScreenScale>& scale = choice.scale;
    ChosenNodes chosen;
    std::vector<NodeId> queue{choice.subtree};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        if (next % kNodesPerReport == 0) progress.throw_if_cancelled();
        if (scale && queue.size() > kMostBoxes) return std::nullopt;
        const NodeId id = queue[next];
        const Node& node = nodes[id];
        if (scale && scale->out_of_view(node.box)) continue;
        const auto depth = static_cast<int>(node.depth);
        const bool last = depth >= choice.depths.y || node.is_leaf();
        const bool too_small = !last && scale && scale->diagonal_pixels(node.box) <= least_pixels;
        chosen.thinned |= too_small;
        if (!last && !too_small) std::ranges::copy(nodes.children(id), std::back_inserter(queue));
        if ((depth >= choice.depths.x || too_small) &&
            tree.type().cells->draws(nodes, id, last || too_small, choice.cells))
            chosen.nodes.push_back(id);
    }
    return chosen;
}

ChosenNodes chosen_nodes(const Tree& tree, const CellChoice& choice, Progress& progress) {
    // A node's children are about half its size. The limit ends at infinity, where only the first node is drawn.
    for (float least_pixels = choice.scale ? 2 * choice.scale->least_readable_pixels() : 0;; least_pixels *= 1.5F) {
        if (std::optional<ChosenNodes> chosen = nodes_down_to(least_pixels, tree, choice, progress))
            return std::move(*chosen);
    }
}

// If deeper nodes are hidden, the legend also gives the tree's full depth, as in "3 of 8".
Legend depth_legend(const Tree& tree, const ColourScale& scale, ValueRange shown, bool deeper_hidden) {
    Legend legend = scale.legend(std::string(tree.type().cells->traits().depth_legend), shown);
    if (deeper_hidden && shown.max < tree.summary().depth) {
        (legend.swatches.empty() ? legend.high : legend.swatches[0].meaning) +=
            " of " + count_text(tree.summary().depth);
    }
    return legend;
}

bool within(const std::optional<glm::ivec2>& range, std::uint32_t value) {
    return range && std::int64_t{value} >= range->x && std::int64_t{value} <= range->y;
}

}  // namespace

const CellStyle& box_cells() {
    static const BoxCells style;
    return style;
}

CellDrawing draw_cells(const Shared<Tree>& tree, const CellChoice& choice, Progress& progress) {
    const NodeTable& nodes = tree->nodes();
    const CellStyle& style = *tree->type().cells;
    const Palette& palette = palette_of(choice.theme);
    const auto [chosen, thinned] = chosen_nodes(*tree, choice, progress);
    const auto is_empty = [&](NodeId node) { return nodes[node].triangles == 0; };
    ValueRange depths;
    for (const NodeId node : chosen) {
        if (!is_empty(node)) depths.include(nodes[node].depth);
    }
    // The scale does not depend on which cells are in view, so no cell changes its colour as the camera moves.
    const ColourScale scale =
        line_scale(std::min(static_cast<std::uint32_t>(choice.depths.y), tree->summary().depth), palette);

    CellDrawing drawing;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (i % kNodesPerReport == 0) progress.report(i, chosen.size());
        style.draw(drawing.sketch, *tree, chosen[i], choice, scale);
    }
    const bool deeper_hidden = thinned || std::cmp_equal(depths.max, choice.depths.y);
    if (!depths.empty()) drawing.legends.push_back(depth_legend(*tree, scale, depths, deeper_hidden));
    if (std::ranges::any_of(chosen, is_empty)) drawing.legends.push_back(empty_cell_legend(palette));
    if (!chosen.empty()) style.add_legends(drawing.legends, choice);
    if (thinned) drawing.legends.push_back(small_cells_legend());
    return drawing;
}

Sketch draw_marks(const Shared<Tree>& tree, const Marks& marks, Progress& /*progress*/) {
    const NodeTable& nodes = tree->nodes();
    const Palette& palette = palette_of(marks.theme);
    Sketch sketch;
    for (NodeId id = 0; (marks.depths || marks.counts) && id < nodes.size(); ++id) {
        const Node& node = nodes[id];
        if (node.is_leaf() && (within(marks.depths, node.depth) || within(marks.counts, node.triangles))) {
            sketch.box(node.box, faded(palette.selection, 0.8F), 1.4F);
        }
    }
    if (marks.selected == kNoNode) return sketch;

    tree->type().cells->draw_selected(sketch, *tree, marks.selected, palette);
    // A cell of a few pixels would be lost, so it gets a dot too.
    const Box& box = nodes[marks.selected].box;
    if (box.diagonal() < tree->model()->bounds.diagonal() / 60) sketch.dot(box.center(), palette.selection, 7);
    return sketch;
}

}  // namespace cleave
