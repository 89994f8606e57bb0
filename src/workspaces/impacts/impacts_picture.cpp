#include "workspaces/impacts/impacts_picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/number_text.hpp"
#include "workspaces/common/model_layer.hpp"
#include "workspaces/common/panes.hpp"
#include "workspaces/impacts/ray_picture.hpp"

namespace cleave {
namespace {

Sketch sketch_flights(const Volley& volley, const Palette& palette) {
    const bool alone = volley.flights.size() == 1;
    Sketch sketch;
    for (const Flight& flight : volley.flights) {
        const Ray& ray = flight.ray;
        const glm::vec3 end =
            ray.at(flight.stop ? flight.stop->distance : distance_past(*volley.prepared->tree->model(), ray));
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
    const Tree& tree = *volley.prepared->tree;
    Sketch sketch;
    for (const NodeId node : volley.reached) {
        if (tree.nodes()[node].own == 0) continue;
        // A node with a splitting plane has the bounds of its whole subtree. A shot passes through long chains of
        // these nested boxes, which at full strength would hide the triangles.
        if (tree.nodes().plane(node) && !tree.nodes()[node].is_leaf()) {
            sketch.box(tree.nodes()[node].box, faded(palette.front, 0.12F), 1);
            continue;
        }
        sketch.box(tree.nodes()[node].box, faded(palette.front, volley.flights.size() == 1 ? 1 : 0.5F), 1.6F);
        if (volley.flights.size() == 1) sketch.fill(tree.nodes()[node].box, faded(palette.front, 0.03F));
    }
    return sketch;
}

std::string stage_title(Stage stage, const Volley& volley) {
    const Tree& tree = *volley.prepared->tree;
    const std::string all_triangles = count_text(tree.mesh().triangles.size(), "triangle");
    const std::string all_nodes = count_text(tree.summary().nodes, "node");
    if (stage == Stage::bounds) return "The bounds hold all " + all_triangles;
    if (stage == Stage::tree) return fmt::format("The {} sorts {} into {}", tree.type().noun, all_triangles, all_nodes);
    if (stage == Stage::cells)
        return fmt::format("The shot reaches {} of {}", count_text(volley.reached.size()), all_nodes);
    return fmt::format("{} of {} tested, {} hit", count_text(volley.tested.size()), all_triangles,
                       count_text(volley.hit.size()));
}

}  // namespace

ImpactsPicture::ImpactsPicture(Workbench& bench)
    : bench_(bench), volley_(bench.jobs(), "Firing", Pace::live, fire), cells_(bench.jobs()) {}

Shared<Volley> ImpactsPicture::volley(const Settings& settings) {
    const Shared<PreparedTree> prepared = bench_.prepared(settings);
    return prepared ? volley_.latest(prepared, aim_of(*bench_.model(), settings)) : nullptr;
}

std::vector<Pane> ImpactsPicture::panes(const Settings& settings) {
    const Model& model = *bench_.model();
    const Palette& palette = palette_of(settings.theme);
    const Shared<Volley> fired = volley(settings);
    const glm::dmat4 model_to_world = matrix_of(fired ? fired->placement : spun(model, aim_of(model, settings)));
    const auto shows = [&](Stage stage) { return settings.stage == Stage::all || settings.stage == stage; };

    Pane pane = whole_pane(model, settings);
    // The model is grey, so that yellow and red mean only "tested" and "hit".
    ModelLayer hull = highlight(mesh_layer(bench_, settings), palette.clay, DepthUse::tested);
    if (settings.theme == Theme::dark) hull.colour = palette.faint;
    hull.transform = model_to_world;
    pane.models.push_back(hull);
    if (!fired) return {std::move(pane)};

    if (settings.ray_step) {
        draw_ray_step(pane, fired->ray, std::min(*settings.ray_step, fired->ray.last()), hull, palette);
        return {std::move(pane)};
    }

    pane.title = stage_title(settings.stage, *fired);
    pane.caption = outcome_text(*fired);
    Legend legend;
    if (shows(Stage::bounds)) {
        Sketch sketch;
        sketch.box(model.bounds, faded(palette.ink, settings.stage == Stage::all ? 0.35F : 1), 1.5F);
        pane.sketches.push_back({.sketch = share(std::move(sketch)), .transform = model_to_world, .name = "bounds"});
        legend.swatches.push_back({palette.ink, "bounds"});
    }
    if (shows(Stage::tree) || shows(Stage::cells)) {
        const Shared<Tree>& tree = fired->prepared->tree;
        const CellChoice choice{.depths = {0, tree->type().cells->default_levels(*tree)}, .theme = settings.theme};
        const SketchLayer faint{nullptr, settings.stage == Stage::tree ? 1 : 0.16F, 0.1F, true, model_to_world};
        pane.legends = cells_.add(pane, faint, tree, choice, settings);
        // In the other stages the cells are only a backdrop, whose colours need no legend.
        if (settings.stage != Stage::tree)
            std::erase_if(pane.legends, [](const Legend& shown) { return shown != small_cells_legend(); });
    }
    if (shows(Stage::cells)) {
        Sketch reached = sketch_reached(*fired, palette);
        const bool thinned =
            !settings.all_cells && thin_boxes(reached.boxes, ScreenScale(pane, model.bounds, model_to_world));
        if (thinned && std::ranges::count(pane.legends, small_cells_legend()) == 0)
            pane.legends.push_back(small_cells_legend());
        pane.sketches.push_back({.sketch = share(std::move(reached)),
                                 .hidden_opacity = 0.3F,
                                 .transform = model_to_world,
                                 .name = "reached-cells"});
        legend.swatches.push_back({palette.front, "cells reached"});
    }
    if (shows(Stage::triangles)) {
        pane.models.push_back(marked_triangles(hull, share_part(fired, fired->tested), palette.tested));
        pane.models.push_back(marked_triangles(hull, share_part(fired, fired->hit), palette.wrong));
        legend.swatches.insert(legend.swatches.end(), {{palette.tested, "tested"}, {palette.wrong, "hit"}});
    }
    pane.sketches.push_back(
        {.sketch = share(sketch_flights(*fired, palette)), .hidden_opacity = 0.25F, .name = "missiles"});
    if (!legend.swatches.empty()) pane.legends.push_back(std::move(legend));
    return {std::move(pane)};
}

}  // namespace cleave
