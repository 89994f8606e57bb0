#include "workspaces/draw_order/bsp_building.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/number_text.hpp"
#include "trees/bsp/bsp_playback.hpp"
#include "trees/bsp/plane_cells.hpp"
#include "workspaces/common/model_layer.hpp"
#include "workspaces/draw_order/bsp_story.hpp"
#include "workspaces/draw_order/labels.hpp"

namespace cleave {
namespace {

// These are shares of the model's diagonal. The first is far above rounding, and far below what can be seen.
constexpr double kInPlaneShare = 1e-5;
constexpr double kArrowShare = 0.11;

// The cuts of a plane are the edges that lie in it, of the faces that have pieces on both its sides.
void draw_cuts(Sketch& sketch, const Tree& tree, const Polygons& polygons, NodeId node, Colour colour, float width) {
    const NodeTable& nodes = tree.nodes();
    if (nodes[node].child_count < 2) return;
    const Plane plane = nodes.plane(node).value();
    const auto in_plane = [&, reach = tree.model()->bounds.diagonal() * kInPlaneShare](glm::vec3 corner) {
        return std::abs(plane.distance(corner)) <= reach;
    };
    const std::vector<FacePart> behind = polygons.parts(nodes[nodes.child(node, 1)].entries);
    for (const FacePart& part : polygons.parts(nodes[nodes.child(node, 0)].entries)) {
        if (std::ranges::count(behind, part.face, &FacePart::face) == 0) continue;
        for (const TriangleId piece : part.triangles) {
            const Triangle corners = tree.surface().corners(piece);
            for (std::size_t from = 0; from < 3; ++from) {
                const glm::vec3 to = corners[(from + 1) % 3];
                if (in_plane(corners[from]) && in_plane(to)) sketch.line(corners[from], to, colour, width);
            }
        }
    }
}

// Only one side of a plane can be seen at a time, so an arrow points to its front.
void draw_front_arrow(Sketch& sketch, const Tree& tree, NodeId node, Colour colour) {
    const Polygon outline = plane_in_cell(tree, node);
    if (outline.size() < 3) return;
    // It stands on the middle of the plane's longest edge, clear of the polygons' labels.
    glm::vec3 foot(0);
    glm::vec3 edge(0);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::vec3 along(outline[(i + 1) % outline.size()] - outline[i]);
        if (glm::length(along) <= glm::length(edge)) continue;
        edge = along;
        foot = glm::vec3(outline[i]) + along / 2.0F;
    }
    if (edge == glm::vec3(0)) return;
    const auto length = static_cast<float>(tree.model()->bounds.diagonal() * kArrowShare);
    const glm::vec3 normal = tree.nodes().plane(node).value().normal;
    const glm::vec3 tip = foot + normal * length;
    const glm::vec3 across = glm::normalize(edge);
    sketch.line(foot, tip, colour, 3);
    for (const glm::vec3 side : {across, -across})
        sketch.line(tip, tip + (side * 0.16F - normal * 0.3F) * length, colour, 3);
}

void name_parts(BspBuilding::ShownStep& shown, const Polygons& polygons, std::span<const std::uint32_t> created,
                std::uint32_t step, const Palette& palette) {
    const NodeTable& nodes = shown.tree->nodes();
    shown.names.resize(shown.tree->surface().size());
    for (NodeId id = 0; id < nodes.size(); ++id) {
        if (id != 0 && created[nodes[id].parent] > step) continue;
        const bool built = created[id] <= step;
        for (const FacePart& part : polygons.parts(built ? nodes[id].own_entries() : nodes[id].entries)) {
            for (const TriangleId piece : part.triangles) shown.names[piece] = part.name;
            if (created[id] == step) shown.splitters.push_back(part.name);
        }
        if (built) draw_cuts(shown.marks, *shown.tree, polygons, id, palette.ink, created[id] == step ? 3.5F : 1.8F);
    }
}

BspBuilding::ShownStep step_after(const Shared<TreePlayback>& prepared, const OrderSource& source,
                                  const std::uint32_t& step, const Theme& theme, Progress& /*progress*/) {
    const Tree& tree = *source.tree;
    const Palette& palette = palette_of(theme);
    const Polygons polygons(source);
    const std::vector<std::uint32_t> created = creation_steps(tree.nodes());
    BspBuilding::ShownStep shown{.tree = source.tree, .build = prepared->playback->after(step, palette)};
    if (polygons.named()) name_parts(shown, polygons, created, step, palette);
    if (step == 0) {
        shown.title = "Before the first plane";
        shown.sentence = "Each step adds a plane, and sorts what is left into its front and its back.";
        return shown;
    }
    const auto newest = static_cast<NodeId>(std::ranges::find(created, step) - created.begin());
    draw_front_arrow(shown.marks, tree, newest, palette.front);
    shown.title = fmt::format("Node {} of {}", count_text(step), count_text(created.size()));
    shown.sentence = node_sentence(tree, polygons, newest);
    return shown;
}

}  // namespace

BspBuilding::BspBuilding(Workbench& bench)
    : bench_(bench),
      playback_(bench.jobs(), "Preparing playback", Pace::awaited, prepare_playback),
      step_(bench.jobs(), "Playing back", Pace::live, step_after) {}

void BspBuilding::fill(Pane& pane, const Settings& settings, const OrderSource& source, std::uint32_t step) {
    const Shared<TreePlayback> playback = playback_.current(source.tree);
    const Shared<ShownStep> shown = playback ? step_.latest(playback, source, step, settings.theme) : nullptr;
    // The tree's pieces would show cuts that are still to come.
    pane.models.push_back(mesh_layer(bench_, settings));
    if (!shown || shown->tree != source.tree) return;

    pane.title = shown->title;
    pane.caption = shown->sentence;
    pane.sketches.push_back({.sketch = share_part(shown, shown->build.cells), .hidden_opacity = 0.3F});
    pane.sketches.push_back({.sketch = share_part(shown, shown->marks), .hidden_opacity = 0.4F, .name = "marks"});
    if (shown->names.empty()) {
        ModelLayer& layer = pane.models[0] = tree_layer(bench_, settings, source.tree, {source.tree->entries()});
        layer.cut_edges = false;
        layer.paint = Paint::by_triangle;
        layer.triangle_colours = share_part(shown, shown->build.colours);
        pane.legends.push_back({.swatches = {{Colour(0), "each colour is a part still to be split"}}});
    } else {
        DrawList list = source(pane.camera);
        if (!pane.models[0].back_faces) drop_back_faces(list, pane.camera.viewpoint());
        pane.labels = label_polygons([&](TriangleId piece) { return shown->names[piece]; }, list.surface,
                                     list.triangles, pane, settings.opacity < 1);
        for (Label& label : pane.labels) label.marked = std::ranges::count(shown->splitters, label.text) > 0;
    }
    if (step > 0)
        pane.legends.push_back({.swatches = {{palette_of(settings.theme).front, "arrow: the plane's front"}}});
}

}  // namespace cleave
