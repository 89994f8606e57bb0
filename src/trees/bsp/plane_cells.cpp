#include "trees/bsp/plane_cells.hpp"

#include <algorithm>

namespace cleave {
namespace {

class PlaneCells final : public CellStyle {
public:
    PlaneCells()
        : CellStyle({"Planes",
                     "plane depth",
                     {{{"leaves", "Lines", "Outlines each plane within its cell."},
                       {"all", "Filled", "Also shows its front and back."}}},
                     0.25F}) {}

    // More planes than a few dozen hide the model, so a larger tree shows only its top.
    std::uint32_t default_levels(const Tree& tree) const override {
        constexpr std::uint32_t kFewPlanes = 60;
        constexpr std::uint32_t kTopLevels = 3;
        return tree.summary().nodes <= kFewPlanes ? tree.summary().depth : kTopLevels;
    }

    bool draws(const NodeTable& nodes, NodeId node, bool /*deepest*/, Cells /*cells*/) const override {
        return nodes.plane(node).has_value();
    }

    void draw(Sketch& sketch, const Tree& tree, NodeId node, const CellChoice& choice,
              const ColourScale& scale) const override {
        const Polygon polygon = plane_in_cell(tree, node);
        const std::uint32_t depth = tree.nodes()[node].depth;
        const float share = static_cast<float>(depth) / static_cast<float>(std::max(scale.top, 1U));
        sketch.outline(polygon, scale.colour(depth), 1.8F - 0.7F * share);
        const Palette& palette = palette_of(choice.theme);
        if (choice.cells == Cells::all) sketch.fill(polygon, faded(palette.front, 0.11F), faded(palette.back, 0.11F));
    }

    void add_legends(std::vector<Legend>& legends, const CellChoice& choice) const override {
        const Palette& palette = palette_of(choice.theme);
        if (choice.cells == Cells::all)
            legends.push_back({.swatches = {{palette.front, "front"}, {palette.back, "back"}}});
    }

    void draw_selected(Sketch& sketch, const Tree& tree, NodeId node, const Palette& palette) const override {
        sketch.box(tree.nodes()[node].box, faded(palette.ink, 0.6F), 1.2F);
        draw_marked_plane(sketch, tree, node, palette);
    }
};

}  // namespace

const CellStyle& plane_cells() {
    static const PlaneCells style;
    return style;
}

Polygon plane_in_cell(const Tree& tree, NodeId node) {
    const NodeTable& nodes = tree.nodes();
    const std::optional<Plane> plane = nodes.plane(node);
    if (!plane) return {};
    const Box& bounds = tree.model()->bounds;
    // The margin keeps a plane that lies on the model's outer face, and shows it beyond a polygon that fills its cell.
    const auto margin = static_cast<float>(bounds.diagonal() * 0.015);

    // Start with a square in the plane that is larger than the model. Then clip it to the model's bounds and to each
    // ancestor's half-space.
    const glm::dvec3 normal(plane->normal);
    const glm::dvec3 middle =
        glm::dvec3(bounds.center()) - normal * static_cast<double>(plane->distance(bounds.center()));
    const glm::dvec3 other = std::abs(normal.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 u = glm::normalize(glm::cross(normal, other)) * bounds.diagonal();
    const glm::dvec3 v = glm::cross(normal, u);
    Polygon polygon{middle - u - v, middle + u - v, middle + u + v, middle - u + v};
    clip(polygon, Box{bounds.min - margin, bounds.max + margin});
    for (; nodes[node].parent != kNoNode && !polygon.empty(); node = nodes[node].parent) {
        const Plane above = nodes.plane(nodes[node].parent).value();
        clip(polygon, nodes[node].slot == 0 ? above : Plane{-above.normal, -above.offset});
    }
    return polygon;
}

void draw_marked_plane(Sketch& sketch, const Tree& tree, NodeId node, const Palette& palette) {
    const Polygon polygon = plane_in_cell(tree, node);
    sketch.outline(polygon, palette.selection, 2.5F);
    sketch.fill(polygon, faded(palette.front, 0.25F), faded(palette.back, 0.25F));
}

}  // namespace cleave
