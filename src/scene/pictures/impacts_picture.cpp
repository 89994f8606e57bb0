#include "scene/pictures/impacts_picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/figures.hpp"
#include "scene/pictures/model_layer.hpp"
#include "scene/pictures/panes.hpp"

namespace cleave {
namespace {

Sketch sketch_flights(const Volley& volley, const Palette& palette) {
    const Box& bounds = volley.packed->tree->model()->bounds;
    const bool alone = volley.flights.size() == 1;
    Sketch sketch;
    for (const Flight& flight : volley.flights) {
        const Ray& ray = flight.ray;
        const double beyond =
            glm::distance(glm::dvec3(ray.origin), glm::dvec3(bounds.center())) + bounds.diagonal() / 3;
        const glm::vec3 end = ray.at(flight.stop.value_or(static_cast<float>(beyond)));
        const float opacity = alone ? 1 : flight.stop ? 0.3F : 0.06F;
        sketch.line(ray.origin, end, faded(palette.ink, opacity), alone ? 2 : 1);
        if (alone) sketch.dot(ray.origin, palette.ink, 8);
        if (!alone || !flight.stop) continue;
        sketch.sphere({end, volley.missile_radius}, palette.ink, 1.5F);
        sketch.sphere({end, volley.blast_radius}, faded(palette.wrong, 0.8F), 1.2F);
    }
    return sketch;
}

Sketch sketch_reached(const Volley& volley, const Palette& palette) {
    const Tree& tree = *volley.packed->tree;
    Sketch sketch;
    for (const NodeId node : volley.reached) {
        if (tree.own_entries(node).count == 0) continue;
        sketch.box(tree.outline().boxes[node], faded(palette.front, volley.flights.size() == 1 ? 1 : 0.5F), 1.6F);
        if (volley.flights.size() == 1) sketch.fill(tree.outline().boxes[node], faded(palette.front, 0.03F));
    }
    return sketch;
}

std::string stage_title(Stage stage, const Volley& volley) {
    const Tree& tree = *volley.packed->tree;
    const std::string all_triangles = count_text(tree.triangles(0), "triangle");
    const std::string all_nodes = count_text(tree.node_count(), "node");
    if (stage == Stage::bounds) return "Stage 1: the bounds hold all " + all_triangles;
    if (stage == Stage::octree) return "Stage 2: the octree sorts them into " + all_nodes;
    if (stage == Stage::cells)
        return fmt::format("Stage 3: the shot reaches {} of {}", count_text(volley.reached.size()), all_nodes);
    return fmt::format("{}{} of {} tested, {} hit",
                       stage == Stage::all ? "" : "Stage 4: ", count_text(volley.tested.size()), all_triangles,
                       count_text(volley.hit.size()));
}

}  // namespace

ImpactsPicture::ImpactsPicture(Workbench& bench)
    : bench_(bench),
      volley_(bench.jobs(), "Firing", Pace::live, fire),
      cells_(bench.jobs(), "Drawing the cells", Pace::awaited, sketch_cells) {}

Shared<Volley> ImpactsPicture::volley(const Settings& settings) {
    const Shared<PackedTree> packed = bench_.packed(settings);
    return packed ? volley_.latest(packed, aim_of(*bench_.model(), settings)) : nullptr;
}

std::vector<Pane> ImpactsPicture::panes(const Settings& settings) {
    const Model& model = *bench_.model();
    const Palette& palette = palette_of(settings.theme);
    const Shared<Volley> fired = volley(settings);
    const glm::dmat4 turn = matrix_of(fired ? fired->placement : spun(model, aim_of(model, settings)));
    const auto shows = [&](Stage stage) { return settings.stage == Stage::all || settings.stage == stage; };

    Pane pane = whole_pane(model, settings);
    // Grey, so that yellow and red mean one thing.
    ModelLayer hull = highlight(mesh_layer(bench_, settings), palette.clay, DepthUse::tested);
    if (settings.theme == Theme::dark) hull.colour = palette.faint;
    hull.transform = turn;
    pane.models.push_back(hull);
    if (!fired) return {std::move(pane)};

    pane.title = stage_title(settings.stage, *fired);
    Legend legend;
    if (shows(Stage::bounds)) {
        Sketch sketch;
        sketch.box(model.bounds, faded(palette.ink, settings.stage == Stage::all ? 0.35F : 1), 1.5F);
        pane.sketches.push_back({.sketch = share(std::move(sketch)), .transform = turn});
        legend.swatches.push_back({palette.ink, "bounds"});
    }
    if (shows(Stage::octree) || shows(Stage::cells)) {
        const Shared<Tree>& tree = fired->packed->tree;
        const CellChoice choice{.depths = {0, tree->depth()}, .theme = settings.theme};
        if (const Shared<Sketch> cells = cells_.latest(tree, choice)) {
            pane.sketches.push_back({cells, settings.stage == Stage::octree ? 1 : 0.16F, 0.1F, true, turn});
        }
        if (settings.stage == Stage::octree) pane.legends = cell_legends(*tree, choice);
    }
    if (shows(Stage::cells)) {
        pane.sketches.push_back({share(sketch_reached(*fired, palette)), 1, 0.3F, false, turn});
        legend.swatches.push_back({palette.front, "cells reached"});
    }
    if (shows(Stage::triangles)) {
        hull.wireframe = true;
        for (const auto* triangles : {&fired->tested, &fired->hit}) {
            const bool hit = triangles == &fired->hit;
            hull.list = share_part(fired, *triangles);
            hull.ranges = {{0, static_cast<std::uint32_t>(triangles->size())}};
            pane.models.push_back(highlight(hull, hit ? palette.wrong : palette.tested, DepthUse::x_ray));
            legend.swatches.push_back({pane.models.back().colour, hit ? "hit" : "tested"});
        }
    }
    pane.sketches.push_back({.sketch = share(sketch_flights(*fired, palette)), .hidden_opacity = 0.25F});
    if (!legend.swatches.empty()) pane.legends.push_back(std::move(legend));
    return {std::move(pane)};
}

}  // namespace cleave
