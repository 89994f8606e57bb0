#include "scene/pictures/tree_picture.hpp"

#include "cleave/octree/inspect.hpp"
#include "scene/cameras.hpp"
#include "scene/figures.hpp"
#include "scene/pictures/drawn_space.hpp"
#include "scene/pictures/panes.hpp"

namespace cleave {
namespace {

Missed find_missed(const Shared<Tree>& tree, const Theme& theme, Progress& progress) {
    constexpr std::size_t kMostPatches = 500'000;
    const MissedSurface surface = missed_surface(tree->mesh(), *tree->octree(), kMostPatches, &progress);
    const Colour colour = faded(palette_of(theme).wrong, 0.75F);
    Missed missed{.share = surface.area / surface_area(tree->mesh())};
    for (const Triangle& patch : surface.patches) missed.patches.fill(polygon_of(patch), colour, colour);
    return missed;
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

}  // namespace

TreePicture::TreePicture(Workbench& bench)
    : bench_(bench),
      orderer_(bench),
      selection_orderer_(bench),
      colourer_(bench.jobs()),
      heat_map_(bench.jobs()),
      cells_(bench.jobs(), "Drawing the cells", Pace::awaited, sketch_cells),
      marks_(bench.jobs(), "Marking cells", Pace::awaited, sketch_marks),
      missed_(bench.jobs(), "Finding what the rule misses", Pace::awaited, find_missed),
      schedule_(bench.jobs(), "Preparing playback", Pace::awaited, schedule_build),
      moment_(bench.jobs(), "Playing back", Pace::live, moment_of) {}

std::vector<Pane> TreePicture::panes(const Settings& settings) {
    Pane pane = whole_pane(*bench_.model(), settings);
    const Shared<Tree> tree = bench_.tree(settings);
    if (add_playback(pane, tree, settings)) return {std::move(pane)};

    heat_map_.apply(pane, bench_, settings, drawn_space(pane, bench_, settings));
    add_model(pane, tree, settings);
    if (tree) add_cells(pane, tree, settings);
    if (tree) add_marks(pane, tree, settings);
    return {std::move(pane)};
}

Shared<Missed> TreePicture::missed(const Shared<Tree>& tree, Theme theme) {
    const bool misses = tree->octree() != nullptr && tree->octree()->settings.straddle == Straddle::vertex;
    return misses ? missed_.current(tree, theme) : nullptr;
}

bool TreePicture::add_playback(Pane& pane, const Shared<Tree>& tree, const Settings& settings) {
    const Shared<Schedule> schedule = tree && settings.playback ? schedule_.latest(tree) : nullptr;
    const Shared<Moment> moment = schedule ? moment_.latest(schedule, *settings.playback, settings.theme) : nullptr;
    if (!moment) return false;

    const Shared<Tree>& shown = moment->tree;
    ModelLayer layer = mesh_layer(bench_, settings);
    if (shown->bsp() != nullptr) {
        layer = tree_layer(bench_, settings, shown, {shown->entries(0)});
        layer.paint = Paint::by_triangle;
        layer.triangle_colours = share_part(moment, moment->piece_colours);
    } else {
        // What is still to come is a ghost, so that the first few triangles have a place.
        const std::uint32_t added = std::min(moment->step, shown->triangles(0));
        layer.ranges = {{added, shown->triangles(0) - added}};
        pane.models.push_back(highlight(layer, palette_of(settings.theme).faint, DepthUse::overlay));
        pane.models.back().opacity = 0.06F;
        layer.ranges = {{0, added}};
        pane.legends = cell_legends(*shown, {.theme = settings.theme});
    }
    pane.models.push_back(layer);
    if (shown->octree() != nullptr && moment->step > 0 && moment->step <= shown->triangles(0)) {
        layer.ranges = {{moment->step - 1, 1}};
        pane.models.push_back(highlight(layer, palette_of(settings.theme).selection, DepthUse::x_ray));
    }
    pane.sketches.push_back({.sketch = share_part(moment, moment->cells), .fade = true});
    pane.title = moment->caption;
    return true;
}

void TreePicture::add_model(Pane& pane, const Shared<Tree>& tree, const Settings& settings) {
    const bool frozen = settings.frozen.eye.has_value();
    const Camera culling = frozen ? culling_camera(*bench_.model(), settings, pane.camera.aspect) : pane.camera;
    std::vector<Range> ranges;
    if (tree) {
        ranges = settings.cull ? tree->cull(culling.frustum()).ranges : std::vector{tree->entries(0)};
        ranges = clipped_to(ranges, tree->entries(cell_choice(*tree, settings).subtree));
    }
    ModelLayer layer = orderer_.shown_layer(settings, pane.camera.viewpoint(), tree, std::move(ranges));
    if (auto legend = colourer_.apply(layer, bench_, settings)) pane.legends.push_back(std::move(*legend));
    pane.models.push_back(std::move(layer));
    if (!frozen) return;
    pane.sketches.push_back(frustum_layer(culling, settings.theme));
    pane.title = "The camera is frozen: only what it keeps is drawn";
}

void TreePicture::add_cells(Pane& pane, const Shared<Tree>& tree, const Settings& settings) {
    if (const Shared<Missed> holes = missed(tree, settings.theme)) {
        pane.sketches.push_back({share_part(holes, holes->patches)});
        pane.legends.push_back({.swatches = {{palette_of(settings.theme).wrong,
                                              percent_text(holes->share) + " of the surface is missed"}}});
    }
    if (settings.cells == Cells::none) return;
    const CellChoice choice = cell_choice(*tree, settings);
    const Shared<Sketch> cells = cells_.latest(tree, choice);
    if (!cells) return;
    // The cells step back while something else is to be seen.
    const bool marked = settings.mark_depth || settings.mark_count || (!settings.select.empty() && !settings.isolate);
    const float opacity = pane.overlay ? 0.25F : marked ? 0.5F : 1;
    const float hidden = tree->bsp() != nullptr ? 0.25F : 0.1F;
    pane.sketches.push_back({.sketch = cells, .opacity = opacity, .hidden_opacity = hidden, .fade = true});
    for (Legend& legend : cell_legends(*tree, choice)) pane.legends.push_back(std::move(legend));
}

void TreePicture::add_marks(Pane& pane, const Shared<Tree>& tree, const Settings& settings) {
    const Marks marks{tree->follow(settings.select), settings.mark_depth, settings.mark_count, settings.theme};
    if (marks == Marks{.theme = settings.theme}) return;
    if (const Shared<Sketch> sketch = marks_.latest(tree, marks)) {
        pane.sketches.push_back({.sketch = sketch, .hidden_opacity = 0.45F});
    }
    if (marks.selected == kNoNode || marks.selected == 0 || settings.isolate) return;
    if (sketches_triangles(*tree, marks.selected)) return;
    const Palette& palette = palette_of(settings.theme);
    const Colour tint = glm::mix(glm::vec4(palette.selection), glm::vec4(255), 0.35F);
    ModelLayer held = selection_orderer_.unordered_layer(settings, tree, {tree->entries(marks.selected)});
    held.wireframe = held.wireframe || tree->is_leaf(marks.selected);
    pane.models.push_back(highlight(std::move(held), tint, DepthUse::overlay));
}

}  // namespace cleave
