#include "scene/pictures/fleet_picture.hpp"

#include <algorithm>

#include "cleave/geometry/frustum.hpp"
#include "cleave/loose/inspect.hpp"
#include "cleave/support/stopwatch.hpp"
#include "scene/cameras.hpp"
#include "scene/pictures/model_layer.hpp"
#include "scene/pictures/panes.hpp"
#include "scene/pictures/stand_in.hpp"

namespace cleave {
namespace {

// A ship gets the finest mesh whose least radius in pixels it reaches, while that mesh's triangles last.
constexpr std::array kLeastPixels{22.0, 6.0, 0.0};
constexpr std::size_t kTrianglesForEachMesh = 250'000;
constexpr double kLongestCatchUpMs = 20;

FleetPicture::StandIns make_stand_ins(const Shared<Model>& model, Progress& /*progress*/) {
    return {stand_in(model->mesh, model->bounds, 20), stand_in(model->mesh, model->bounds, 5)};
}

Placement fleet_in_model(const Model& model, const Settings& settings) {
    const Box room = framed_box(model, settings);
    return {room.center(), upright(up_axis(model, settings)),
            1.35 * room.diagonal() / fleet_arena(settings.fleet).diagonal()};
}

Box drawn_box(const LooseCell& cell, FleetCells cells) {
    const float reach = cell.half_size * (cells == FleetCells::loose ? 2.0F : 1.0F);
    return {cell.center - reach, cell.center + reach};
}

void add_loose_cells(Pane& pane, Sketch& sketch, const Fleet& fleet, const Settings& settings) {
    const Palette& palette = palette_of(settings.theme);
    // The yellow end of the scale is left to the impacts.
    constexpr float kScaleUsed = 0.5F;
    const std::vector<LooseCell> cells = loose_cells(fleet.tree());
    std::uint32_t deepest = 1;
    for (const LooseCell& cell : cells) deepest = std::max(deepest, cell.depth);
    for (const LooseCell& cell : cells) {
        const Colour colour =
            palette.line_colour(kScaleUsed * static_cast<float>(cell.depth) / static_cast<float>(deepest));
        sketch.box(drawn_box(cell, settings.fleet_cells),
                   cell.excess ? faded(palette.wrong, 0.33F) : faded(colour, 0.3F), cell.excess ? 1.4F : 1);
    }
    pane.legends.push_back({"cell depth",
                            "0",
                            std::to_string(deepest),
                            {palette.lines_from, glm::mix(palette.lines_from, palette.lines_to, kScaleUsed)}});
    pane.legends.push_back({.swatches = {{palette.wrong, "excess node"}}});
}

void sketch_missile(Sketch& sketch, const Missile& missile, const Palette& palette) {
    constexpr float kTrailSeconds = 0.06F;
    sketch.line(missile.position - missile.velocity * kTrailSeconds, missile.position, faded(palette.ink, 0.55F), 1.3F);
    sketch.dot(missile.position, palette.ink, 3);
}

}  // namespace

FleetPicture::FleetPicture(Workbench& bench)
    : bench_(bench), stand_ins_(bench.jobs(), "Simplifying the ship", Pace::awaited, make_stand_ins) {}

void FleetPicture::fly(const Settings& settings) {
    const Shared<PackedTree> hull = bench_.plain_packed();
    const UpAxis up = up_axis(*bench_.model(), settings);
    if (hull != hull_ || up != up_ || (fleet_ && fleet_->steps() > settings.steps)) fleet_.reset();
    hull_ = hull;
    up_ = up;
    if (!hull) return;
    if (!fleet_) {
        fleet_ = std::make_unique<Fleet>(Hull{hull->queries, bench_.model()->bounds, up}, settings.fleet);
    } else if (flown_ != settings.fleet) {
        fleet_->set_settings(settings.fleet);
    }
    flown_ = settings.fleet;
    const Stopwatch watch;
    while (fleet_->steps() < settings.steps) {
        fleet_->step();
        if (bench_.jobs().in_background() && watch.milliseconds() > kLongestCatchUpMs) break;
    }
}

std::vector<Pane> FleetPicture::panes(const Settings& settings) {
    const Model& model = *bench_.model();
    Pane pane = whole_pane(model, settings);
    pane.section = std::nullopt;
    fly(settings);
    if (!fleet_) return {std::move(pane)};

    const Palette& palette = palette_of(settings.theme);
    const Placement placement = fleet_in_model(model, settings);
    const glm::dmat4 to_pane = matrix_of(placement);
    const Camera culling = culling_camera(model, settings, pane.camera.aspect);
    const bool frozen = settings.frozen.eye.has_value();
    const bool with_cells = settings.fleet_cells != FleetCells::none;

    Sketch cells;
    Sketch marks;
    std::vector<LooseOctree::Id> ships;
    objects_drawn_ = 0;
    observe_visible(
        fleet_->tree(), frustum_of(culling.view_projection() * to_pane), placement.to_model(culling.eye),
        settings.cull ? settings.cull_tests : CullTests::none,
        [&](LooseOctree::Id id) {
            ++objects_drawn_;
            if (id < Fleet::kFirstMissileId) return ships.push_back(id);
            sketch_missile(marks, fleet_->missiles()[id - Fleet::kFirstMissileId], palette);
        },
        [&](const LooseCell& cell, Containment containment) {
            if (!frozen || !with_cells) return;
            cells.boxes.push_back(
                containment_stroke(drawn_box(cell, settings.fleet_cells), containment, settings.theme));
        });
    for (const Spark& spark : fleet_->sparks()) {
        marks.dot(spark.position, faded(palette.back, 0.6F * (1 - spark.age)), 8 + 20 * spark.age);
        marks.dot(spark.position, faded(palette.tested, 1 - spark.age), 6);
    }

    if (frozen) {
        std::vector<bool> kept(fleet_->ships().size());
        for (const LooseOctree::Id id : ships) kept[id] = true;
        for (std::size_t id = 0; id < kept.size(); ++id) {
            if (!kept[id]) marks.dot(fleet_->ships()[id].bounds.center, faded(palette.faint, 0.6F), 3.5F);
        }
        pane.sketches.push_back(frustum_layer(culling, settings.theme));
        pane.legends.push_back(containment_legend(settings.theme));
        pane.title = "The camera is frozen: the ships that it culls are dots";
    } else if (with_cells) {
        add_loose_cells(pane, cells, *fleet_, settings);
    }
    pane.legends.push_back({.swatches = {{palette.ink, "missile"}, {palette.tested, "impact"}}});
    // The more cells, the fainter, or they would bury the ships.
    const float crowding = std::sqrt(1 + static_cast<float>(cells.boxes.size()) / 200);
    pane.sketches.push_back({share(std::move(cells)), (frozen ? 0.6F : 1.15F) / crowding, 0.1F, true, to_pane});
    pane.sketches.push_back({share(std::move(marks)), 1, 0.6F, false, to_pane});
    add_ships(pane, settings, std::move(ships), to_pane);
    return {std::move(pane)};
}

void FleetPicture::add_ships(Pane& pane, const Settings& settings, std::vector<LooseOctree::Id> ships,
                             const glm::dmat4& to_pane) {
    const Shared<StandIns> stand_ins = stand_ins_.latest(bench_.model());
    if (!stand_ins) return;
    ModelLayer layer = mesh_layer(bench_, settings);
    layer.opacity = 1;
    layer.transform = to_pane;
    const std::array meshes{layer.mesh, share_part(stand_ins, (*stand_ins)[0]), share_part(stand_ins, (*stand_ins)[1])};

    const Camera& camera = pane.camera;
    const double ship_radius = glm::length(to_pane[0]);
    std::vector<double> pixels(fleet_->ships().size());
    for (const LooseOctree::Id id : ships) {
        const glm::dvec3 center(to_pane * glm::dvec4(fleet_->ships()[id].bounds.center, 1));
        pixels[id] = ship_radius / camera.half_height_at(glm::distance(center, camera.eye)) * pane.size.y / 2;
    }
    std::ranges::stable_sort(ships, std::greater(), [&](LooseOctree::Id id) { return pixels[id]; });

    auto next = ships.begin();
    for (std::size_t level = 0; level < meshes.size(); ++level) {
        const std::size_t triangles = meshes[level]->triangles.size();
        const bool last = level + 1 == meshes.size();
        std::vector<glm::mat4> instances;
        for (; next != ships.end() && pixels[*next] >= kLeastPixels[level]; ++next) {
            if (!last && instances.size() * triangles > kTrianglesForEachMesh) break;
            instances.emplace_back(matrix_of(fleet_->ships()[*next].placement));
        }
        layer.mesh = meshes[level];
        layer.ranges = {{0, static_cast<std::uint32_t>(triangles)}};
        layer.instances = share(std::move(instances));
        pane.models.push_back(layer);
    }
}

}  // namespace cleave
