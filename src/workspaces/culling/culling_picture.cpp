#include "workspaces/culling/culling_picture.hpp"

#include <algorithm>

#include "cleave/geometry/frustum.hpp"
#include "report/number_text.hpp"
#include "workspaces/culling/observer_sketches.hpp"
#include "workspaces/culling/verdict_layers.hpp"

namespace cleave {
namespace {

// Spans the nodes in the frustum that hold a triangle which is seen.
std::optional<Legend> legend_of_seen(const Shared<Tree>& tree, const Colouring& colouring,
                                     const Shared<MeasuredView>& measured, Progress& /*progress*/) {
    const Frustum frustum = measured->camera.frustum();
    const Surface surface = tree->surface();
    return legend_of_nodes(*tree, colouring, [&](const Node& node) {
        PlaneMask planes = kAllPlanes;
        if (classify(frustum, node.box, planes) == Containment::outside) return false;
        const Range own = node.own_entries();
        for (std::uint32_t entry = own.first; entry < own.end(); ++entry) {
            if (std::ranges::binary_search(measured->view.sighting.seen, surface.source(tree->triangle_at(entry))))
                return true;
        }
        return false;
    });
}

void add_view_cell(Pane& pane, const ViewCell& cell, Theme theme) {
    const Colour colour = palette_of(theme).crossing;
    Sketch sketch;
    sketch.box(cell.box, colour, 2.5F);
    pane.sketches.push_back(
        {.sketch = share(std::move(sketch)), .hidden_opacity = 0.5F, .uncut = true, .name = "view-cell"});
    pane.legends.push_back({.swatches = {{colour, "the camera's cell"}}});
}

}  // namespace

CullingPicture::CullingPicture(Workbench& bench)
    : bench_(bench),
      orderer_(bench),
      colourer_(bench.jobs()),
      meter_(bench.jobs()),
      overlays_(bench),
      seen_legend_(bench.jobs(), "Colouring", Pace::trailing, legend_of_seen),
      path_sketch_(bench.jobs(), "Drawing the path", Pace::at_once, sketch_path) {}

CullMethod CullingPicture::method(const Settings& settings) {
    const Shared<Tree> tree = bench_.tree(settings);
    return {.model = tree ? tree->model() : nullptr,
            .tree = tree,
            .cull = settings.cull,
            .picture = culling_judge_settings(*bench_.model(), settings),
            .sets = settings.vantage != Vantage::cutaway ? bench_.sets(settings) : nullptr};
}

Shared<MeasuredView> CullingPicture::measured(const Settings& settings) {
    const CullMethod culling = method(settings);
    if (!culling.tree) return nullptr;
    return meter_.latest(culling, workspace_cameras(*bench_.model(), settings).culling(aspect_of(settings.size)));
}

void CullingPicture::add_colour_legend(Pane& pane, ModelLayer& layer, const Settings& settings) {
    std::optional<Legend> legend = colourer_.apply(layer, bench_, settings);
    if (legend && (settings.colour == Colouring::depth || settings.colour == Colouring::count)) {
        const Shared<MeasuredView> view = measured(settings);
        const auto spanning = view ? seen_legend_.latest(bench_.tree(settings), settings.colour, view) : nullptr;
        legend = spanning ? *spanning : std::nullopt;
    }
    if (legend) pane.legends.push_back(std::move(*legend));
}

void CullingPicture::add_sketches(Pane& observer, const Camera& camera, const Settings& settings) {
    if (const Shared<Sketch> trail = path_ ? path_sketch_.current(bench_.model(), path_, settings.theme) : nullptr)
        observer.sketches.push_back({.sketch = trail, .hidden_opacity = 0.35F, .uncut = true, .name = "path"});
    observer.sketches.push_back(observed_frustum(*bench_.model(), settings, camera));
}

std::vector<Pane> CullingPicture::panes(const Settings& settings, const std::optional<PictureRoom>& room) {
    // A draft cannot simplify the triangles that are seen, so more than this many would slow a moving picture down.
    constexpr std::size_t kMostTintedInMotion = 20'000;
    const Model& model = *bench_.model();
    std::array<Pane, 2> both = culling_panes(model, settings);
    if (room) fill_room(both, *room);
    auto& [own, observer] = both;
    own.title = settings.frozen.eye ? "Camera, frozen" : "Camera";
    observer.title = "Observer";

    const CullMethod culling = method(settings);
    const Shared<Tree>& tree = culling.tree;
    const KeptBySets by_sets = culling.sets ? kept_by(culling.sets->sets, own.camera, settings.cull) : KeptBySets{};
    std::vector<TestedNode> tested;
    std::vector<Range> kept;
    if (tree && !culling.sets) {
        const auto note = [&](NodeId node, Containment containment) { tested.push_back({node, containment}); };
        kept = settings.cull ? tree->cull(own.camera.frustum(), note).ranges : std::vector{tree->entries()};
    }
    ModelLayer drawn = culling.sets ? orderer_.shown_layer(settings, own.camera, culling.sets, by_sets.culled.ranges)
                                    : orderer_.shown_layer(settings, own.camera, tree, std::move(kept));
    if (const std::optional<std::size_t> pieces = piece_count(drawn))
        own.caption = "It draws " + count_text(*pieces, "piece") + ".";
    add_colour_legend(own, drawn, settings);
    own.models.push_back(drawn);
    own.models.back().culled_to_view = true;
    own.models.back().back_faces = culling_judge_settings(model, settings).back_faces;
    const Shared<MeasuredView> view = measured(settings);
    if (culling.sets && settings.mark_lost) overlays_.mark_lost(own, view, settings.theme);

    VerdictLayers layers(observer, mesh_layer(bench_, settings), tree.get(), tested, settings.theme);
    if (settings.cell_map && bench_.sets_fit()) {
        overlays_.add_map(observer, bench_.held_sets(), own.camera, settings);
    } else {
        if (by_sets.cell) layers.add_set(culling.sets, by_sets.clusters);
        const bool too_many = view && view->view.counts.seen + view->view.counts.outside_frustum > kMostTintedInMotion;
        layers.add_drawn(std::move(drawn), too_many && meter_.moving() ? nullptr : view);
        if (settings.cells != Cells::none && !tested.empty()) add_tested_cells(observer, *tree, tested, settings);
    }
    for (ModelLayer& layer : observer.models) layer.back_faces = shows_back_faces(model, as_observed(model, settings));
    if (settings.cells != Cells::none && by_sets.cell) add_view_cell(observer, *by_sets.cell, settings.theme);
    add_sketches(observer, own.camera, settings);
    return {std::move(own), std::move(observer)};
}

}  // namespace cleave
