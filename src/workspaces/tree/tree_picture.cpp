#include "workspaces/tree/tree_picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/number_text.hpp"
#include "workspaces/common/drawn_space.hpp"
#include "workspaces/common/frustum_sketches.hpp"
#include "workspaces/common/node_text.hpp"
#include "workspaces/common/panes.hpp"

namespace cleave {
namespace {

TreePicture::ShownStep play_to(const Shared<TreePlayback>& prepared, const std::uint32_t& step, const Theme& theme,
                               Progress& /*progress*/) {
    return {prepared->tree,
            prepared->playback->after(std::min(step, prepared->tree->playback_length().steps), palette_of(theme))};
}

std::vector<Range> clipped_to(const std::vector<Range>& ranges, Range bound) {
    std::vector<Range> clipped;
    for (const Range range : ranges) {
        const std::uint32_t first = std::max(range.first, bound.first);
        const std::uint32_t end = std::min(range.end(), bound.end());
        if (first < end) clipped.push_back({first, end - first});
    }
    return clipped;
}

// The triangles that are still to come are drawn faintly, so that the first few are seen in their place.
void add_growing_model(Pane& pane, ModelLayer layer, const BuildStep& build, const Palette& palette) {
    const std::uint32_t added = *build.triangles_added;
    layer.ranges = {{added, layer.surface().size() - added}};
    pane.models.push_back(highlight(layer, palette.faint, DepthUse::overlay));
    pane.models.back().opacity = 0.06F;
    layer.ranges = {{0, added}};
    pane.models.push_back(layer);
    if (!build.adds_triangle) return;
    layer.ranges = {{added - 1, 1}};
    pane.models.push_back(highlight(layer, palette.selection, DepthUse::x_ray));
}

MissedDrawing draw_missed_surface(const Shared<Tree>& tree, const Theme& theme, Progress& progress) {
    return tree->draw_missed_surface(theme, progress);
}

std::string marks_caption(const Tree& tree, const Settings& settings, UpAxis up) {
    if (!settings.select.empty()) return node_caption(tree, tree.follow(settings.select), up);
    if (const auto depths = settings.mark_depth)
        return "Marked: the leaves at depth " + range_text(depths->x, depths->y);
    if (const auto counts = settings.mark_count)
        return fmt::format("Marked: the leaves with {} {}", range_text(counts->x, counts->y), tree.counted_name());
    return {};
}

}  // namespace

CellChoice cell_choice(const Tree& tree, const Settings& settings) {
    const NodeId selected = settings.isolate ? tree.follow(settings.select) : kNoNode;
    const NodeId subtree = selected != kNoNode ? selected : 0;
    const std::uint32_t top = subtree == 0 ? 0 : tree.nodes()[subtree].depth;
    const std::uint32_t deepest = std::min(tree.summary().depth, top + tree.type().cells->default_levels(tree));
    return {settings.cells, settings.depth_range.value_or(glm::ivec2(0, deepest)), subtree, settings.theme};
}

TreePicture::TreePicture(Workbench& bench)
    : bench_(bench),
      orderer_(bench),
      selection_orderer_(bench),
      colourer_(bench.jobs()),
      heat_map_(bench.jobs()),
      cells_(bench.jobs()),
      boxes_(bench.jobs()),
      marks_(bench.jobs(), "Marking cells", Pace::awaited, draw_marks),
      missed_(bench.jobs(), "Finding missed surface", Pace::awaited, draw_missed_surface),
      playback_(bench.jobs(), "Preparing playback", Pace::awaited, prepare_playback),
      step_(bench.jobs(), "Playing back", Pace::live, play_to) {}

std::vector<Pane> TreePicture::panes(const Settings& settings) {
    Pane pane = whole_pane(*bench_.model(), settings);
    const Shared<Tree> tree = bench_.tree(settings);
    if (add_playback(pane, tree, settings)) return {std::move(pane)};

    heat_map_.apply(pane, bench_, settings, drawn_space(pane, bench_, settings));
    add_model(pane, tree, settings);
    if (tree) add_cells(pane, tree, settings);
    if (tree) add_marks(pane, tree, settings);
    if (tree && !settings.playback) pane.caption = marks_caption(*tree, settings, up_axis(*bench_.model(), settings));
    return {std::move(pane)};
}

bool TreePicture::add_playback(Pane& pane, const Shared<Tree>& tree, const Settings& settings) {
    const Shared<TreePlayback> playback = tree && settings.playback ? playback_.latest(tree) : nullptr;
    const Shared<ShownStep> step = playback ? step_.latest(playback, *settings.playback, settings.theme) : nullptr;
    if (!step) return false;

    const BuildStep& build = step->build;
    if (build.triangles_added) {
        add_growing_model(pane, mesh_layer(bench_, settings), build, palette_of(settings.theme));
    } else {
        ModelLayer& layer = pane.models.emplace_back(tree_layer(bench_, settings, step->tree, {step->tree->entries()}));
        layer.paint = Paint::by_triangle;
        layer.triangle_colours = share_part(step, build.colours);
    }
    pane.legends = build.legends;
    boxes_.add(pane, {.sketch = share_part(step, build.cells), .fade = true}, *bench_.model(), settings);
    pane.title = build.caption;
    return true;
}

void TreePicture::add_model(Pane& pane, const Shared<Tree>& tree, const Settings& settings) {
    const bool frozen = settings.frozen.eye.has_value();
    const Camera culling =
        frozen ? workspace_cameras(*bench_.model(), settings).culling(pane.camera.aspect) : pane.camera;
    std::vector<Range> ranges;
    const NodeId subtree = tree ? cell_choice(*tree, settings).subtree : 0;
    if (tree) {
        ranges = tree->kept(culling.frustum(), settings.cull).ranges;
        if (subtree != 0) ranges = clipped_to(ranges, tree->nodes()[subtree].entries);
    }
    // A section lays open what the sets take to be hidden.
    const Shared<BakedSets> baked = subtree == 0 && (frozen || !pane.section) ? bench_.sets(settings) : nullptr;
    ModelLayer layer = baked ? orderer_.shown_layer(settings, pane.camera, baked,
                                                    kept_by(baked->sets, culling, settings.cull).culled.ranges)
                             : orderer_.shown_layer(settings, pane.camera, tree, std::move(ranges));
    layer.culled_to_view = !frozen && subtree == 0;
    if (auto legend = colourer_.apply(layer, bench_, settings, subtree)) pane.legends.push_back(std::move(*legend));
    pane.models.push_back(std::move(layer));
    if (!frozen) return;
    pane.sketches.push_back(frustum_layer(culling, settings));
    pane.title = "The camera is frozen: culled nodes are not drawn";
}

void TreePicture::add_cells(Pane& pane, const Shared<Tree>& tree, const Settings& settings) {
    if (const Shared<MissedDrawing> missed = tree->misses_surface() ? missed_.current(tree, settings.theme) : nullptr) {
        pane.sketches.push_back({.sketch = share_part(missed, missed->patches), .name = "missed-surface"});
        pane.legends.push_back(missed->legend);
    }
    if (settings.cells == Cells::none) return;
    // The cells are fainter while there is something else to see.
    const bool marked = settings.mark_depth || settings.mark_count || (!settings.select.empty() && !settings.isolate);
    const float opacity = pane.overlay ? 0.25F : marked ? 0.5F : 1;
    // Under a cutaway's floors lie whole storeys of cells, which would tint the rooms.
    const float hidden =
        tree->type().cells->traits().hidden_opacity * (settings.vantage == Vantage::cutaway ? 0.3F : 1);
    const std::vector<Legend> legends = cells_.add(pane, {.opacity = opacity, .hidden_opacity = hidden, .fade = true},
                                                   tree, cell_choice(*tree, settings), settings);
    pane.legends.insert(pane.legends.end(), legends.begin(), legends.end());
}

void TreePicture::add_marks(Pane& pane, const Shared<Tree>& tree, const Settings& settings) {
    const Marks marks{tree->follow(settings.select), settings.mark_depth, settings.mark_count, settings.theme};
    if (marks == Marks{.theme = settings.theme}) return;
    if (const Shared<Sketch> sketch = marks_.latest(tree, marks)) {
        boxes_.add(pane, {.sketch = sketch, .hidden_opacity = 0.45F, .name = "marks"}, *bench_.model(), settings);
    }
    if (marks.selected == kNoNode || marks.selected == 0 || settings.isolate) return;
    if (tree->type().cells->shows_selected_triangles(*tree, marks.selected)) return;
    const Palette& palette = palette_of(settings.theme);
    const Colour tint = glm::mix(glm::vec4(palette.selection), glm::vec4(255), 0.35F);
    const Node& selected = tree->nodes()[marks.selected];
    ModelLayer held = selection_orderer_.unordered_layer(settings, tree, {selected.entries});
    held.wireframe = held.wireframe || selected.is_leaf();
    pane.models.push_back(highlight(std::move(held), tint, DepthUse::overlay));
}

}  // namespace cleave
