#include "scene/pictures/cell_sketch.hpp"

#include <algorithm>

namespace cleave {
namespace {

// A BSP of no more nodes than this shows them all by default; a larger one its top levels.
constexpr std::uint32_t kFewPlanes = 60;
constexpr int kTopLevels = 3;

// An octree keeps its colours while the sliders move; a BSP is too deep for that.
int deepest_coloured(const Tree& tree, const CellChoice& choice) {
    const auto depth = static_cast<int>(tree.depth());
    return tree.octree() != nullptr ? std::max(depth, kLeastColouredDepth)
                                    : std::clamp(choice.depths.y, 1, std::max(depth, 1));
}

bool within(const std::optional<glm::ivec2>& range, std::uint32_t value) {
    return range && std::int64_t{value} >= range->x && std::int64_t{value} <= range->y;
}

}  // namespace

CellChoice cell_choice(const Tree& tree, const Settings& settings) {
    const NodeId selected = tree.follow(settings.select);
    const NodeId subtree = settings.isolate && selected != kNoNode ? selected : 0;
    auto deepest = static_cast<int>(tree.depth());
    if (tree.bsp() != nullptr && tree.node_count() > kFewPlanes) {
        const int top = subtree == 0 ? 0 : static_cast<int>(settings.select.size()) - 1;
        deepest = std::min(deepest, top + kTopLevels);
    }
    return {settings.cells, settings.depth_range.value_or(glm::ivec2(0, deepest)), subtree, settings.theme};
}

Sketch sketch_cells(const Shared<Tree>& tree, const CellChoice& choice, Progress& progress) {
    const Outline& outline = tree->outline();
    const Palette& palette = palette_of(choice.theme);
    const auto deepest = static_cast<float>(deepest_coloured(*tree, choice));
    Sketch sketch;
    std::vector<NodeId> queue{choice.subtree};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        if (next % 1024 == 0) progress.report(static_cast<float>(next) / static_cast<float>(tree->node_count()));
        const NodeId node = queue[next];
        const auto depth = static_cast<int>(outline.depths[node]);
        const bool last = depth >= choice.depths.y || tree->is_leaf(node);
        for (unsigned number = 0; !last && number < tree->fan_out(); ++number) {
            if (const NodeId child = tree->child(node, number); child != kNoNode) queue.push_back(child);
        }
        if (depth < choice.depths.x) continue;

        const float share = static_cast<float>(depth) / deepest;
        const Colour colour = palette.line_colour(share);
        if (tree->bsp() != nullptr) {
            const Polygon polygon = plane_in_cell(*tree, node);
            sketch.outline(polygon, colour, 1.8F - 0.7F * share);
            if (choice.cells == Cells::all)
                sketch.fill(polygon, faded(palette.front, 0.11F), faded(palette.back, 0.11F));
        } else if (last || choice.cells == Cells::all) {
            const bool empty = tree->triangles(node) == 0;
            sketch.box(outline.boxes[node], empty ? faded(palette.faint, 0.2F) : faded(colour, 0.7F), 1.1F);
        }
    }
    return sketch;
}

std::vector<Legend> cell_legends(const Tree& tree, const CellChoice& choice) {
    const Palette& palette = palette_of(choice.theme);
    std::vector<Legend> legends{{tree.octree() != nullptr ? "cell depth" : "plane depth",
                                 "0",
                                 std::to_string(deepest_coloured(tree, choice)),
                                 {palette.lines_from, palette.lines_to}}};
    if (tree.octree() != nullptr && tree.octree_stats().empty_leaves > 0) {
        legends.push_back({.swatches = {{palette.faint, "empty cell"}}});
    }
    if (tree.bsp() != nullptr && choice.cells == Cells::all) {
        legends.push_back({.swatches = {{palette.front, "front"}, {palette.back, "back"}}});
    }
    return legends;
}

Polygon plane_in_cell(const Tree& tree, NodeId node) {
    const std::vector<BspNode>& nodes = tree.bsp()->nodes;
    if (!nodes[node].has_plane()) return {};
    const Plane& plane = nodes[node].plane;
    const Box& bounds = tree.model()->bounds;
    // The margin keeps a plane on the model's outer face, and shows it beyond a polygon that fills its cell.
    const auto margin = static_cast<float>(bounds.diagonal() * 0.015);

    const glm::dvec3 normal(plane.normal);
    const glm::dvec3 middle =
        glm::dvec3(bounds.center()) - normal * static_cast<double>(plane.distance(bounds.center()));
    const glm::dvec3 other = std::abs(normal.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 u = glm::normalize(glm::cross(normal, other)) * bounds.diagonal();
    const glm::dvec3 v = glm::cross(normal, u);
    Polygon polygon{middle - u - v, middle + u - v, middle + u + v, middle - u + v};
    clip(polygon, Box{bounds.min - margin, bounds.max + margin});

    const std::vector<NodeId>& parents = tree.outline().parents;
    for (; parents[node] != kNoNode && !polygon.empty(); node = parents[node]) {
        const BspNode& above = nodes[parents[node]];
        clip(polygon, above.front == node ? above.plane : Plane{-above.plane.normal, -above.plane.offset});
    }
    return polygon;
}

void sketch_plane(Sketch& sketch, const Tree& tree, NodeId node, Colour outline, const Palette& palette) {
    const Polygon polygon = plane_in_cell(tree, node);
    sketch.outline(polygon, outline, 2.5F);
    sketch.fill(polygon, faded(palette.front, 0.25F), faded(palette.back, 0.25F));
}

Sketch sketch_marks(const Shared<Tree>& tree, const Marks& marks, Progress& /*progress*/) {
    const Outline& outline = tree->outline();
    const Palette& palette = palette_of(marks.theme);
    Sketch sketch;
    for (NodeId node = 0; (marks.depths || marks.counts) && node < tree->node_count(); ++node) {
        if (!tree->is_leaf(node)) continue;
        if (within(marks.depths, outline.depths[node]) || within(marks.counts, tree->triangles(node))) {
            sketch.box(outline.boxes[node], faded(palette.selection, 0.8F), 1.4F);
        }
    }
    if (marks.selected == kNoNode) return sketch;

    const Box& box = outline.boxes[marks.selected];
    if (tree->bsp() != nullptr) {
        sketch.box(box, faded(palette.ink, 0.6F), 1.2F);
        sketch_plane(sketch, *tree, marks.selected, palette.selection, palette);
    } else {
        sketch.box(box, palette.selection, 2.5F);
        const Range held = tree->entries(marks.selected);
        for (std::uint32_t entry = held.first; sketches_triangles(*tree, marks.selected) && entry < held.end();
             ++entry) {
            Polygon part = polygon_of(tree->surface().corners(tree->triangle_at(entry)));
            clip(part, box);
            sketch.fill(part, faded(palette.selection, 0.3F), faded(palette.selection, 0.3F));
            sketch.outline(part, faded(palette.ink, 0.7F), 1);
        }
    }
    // A cell of a few pixels would be lost.
    if (box.diagonal() < tree->model()->bounds.diagonal() / 60) sketch.dot(box.center(), palette.selection, 7);
    return sketch;
}

}  // namespace cleave
