#include "workspaces/fleet/fleet_picture.hpp"

#include <algorithm>

#include "camera/cameras.hpp"
#include "cleave/geometry/frustum.hpp"
#include "cleave/loose/inspect.hpp"
#include "cleave/support/stopwatch.hpp"
#include "frame/legends.hpp"
#include "frame/screen_scale.hpp"
#include "workspaces/common/frustum_sketches.hpp"
#include "workspaces/common/model_layer.hpp"
#include "workspaces/common/panes.hpp"
#include "workspaces/fleet/selected_ship.hpp"
#include "workspaces/fleet/simplified_mesh.hpp"

namespace cleave {
namespace {

// Level of detail: a ship gets the finest mesh whose minimum radius in pixels it reaches, until that level's triangle
// budget is used up.
constexpr std::array kMinRadiusPixels{22.0, 11.0, 5.0, 2.5, 0.0};
// The grids of the simplified meshes. A grid's cell spans about two pixels at most.
constexpr std::array kShipGrids{20, 10, 5, 3};
constexpr std::size_t kTriangleBudgetPerLevel = 250'000;
constexpr double kLongestCatchUpMs = 20;

FleetPicture::SimplifiedMeshes simplify_ship(const Shared<Model>& model, Progress& /*progress*/) {
    FleetPicture::SimplifiedMeshes meshes;
    for (const int cells : kShipGrids) meshes.push_back(simplified_mesh(model->mesh, model->bounds, cells));
    return meshes;
}

Placement fleet_in_model(const Model& model, const Settings& settings) {
    const Box room = workspace_cameras(model, settings).framed_box();
    return {room.center(), upright(up_axis(model, settings)),
            1.35 * room.diagonal() / fleet_arena(settings.fleet).diagonal()};
}

Box drawn_box(const LooseCell& cell, FleetCells cells) { return box_of(cell, cells == FleetCells::loose); }

void add_loose_cells(Pane& pane, Sketch& sketch, const Fleet& fleet, const Settings& settings) {
    const Palette& palette = palette_of(settings.theme);
    // The yellow end of the colour scale is reserved for impacts.
    constexpr float kScaleUsed = 0.5F;
    const std::vector<LooseCell> cells = loose_cells(fleet.tree());
    ValueRange depths;
    for (const LooseCell& cell : cells) {
        if (!cell.excess) depths.include(cell.depth);
    }
    const ColourScale scale{depths.max,
                            {palette.lines_from, glm::mix(palette.lines_from, palette.lines_to, kScaleUsed)}};
    for (const LooseCell& cell : cells) {
        sketch.box(drawn_box(cell, settings.fleet_cells),
                   cell.excess ? faded(palette.wrong, 0.33F) : faded(scale.colour(cell.depth), 0.3F),
                   cell.excess ? 1.4F : 1);
    }
    if (!depths.empty()) pane.legends.push_back(scale.legend("cell depth", depths));
    pane.legends.push_back({.swatches = {{palette.wrong, "excess node"}}});
}

void sketch_missile(Sketch& sketch, const Missile& missile, const Palette& palette) {
    constexpr float kTrailSeconds = 0.06F;
    sketch.line(missile.position - missile.velocity * kTrailSeconds, missile.position, faded(palette.ink, 0.55F), 1.3F);
    sketch.dot(missile.position, palette.ink, 3);
}

}  // namespace

FleetPicture::FleetPicture(Workbench& bench)
    : bench_(bench), simplified_(bench.jobs(), "Simplifying the ship", Pace::awaited, simplify_ship) {}

void FleetPicture::fly(const Settings& settings) {
    const Shared<PreparedTree> hull = bench_.picking();
    const UpAxis up = up_axis(*bench_.model(), settings);
    if (hull != hull_ || up != up_ || (fleet_ && fleet_->steps() > settings.steps)) fleet_.reset();
    // The viewer changes a fleet in flight. A command's frames must each be what that command alone would give.
    if (flown_ != settings.fleet && !bench_.jobs().in_background()) fleet_.reset();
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

std::optional<Box> FleetPicture::root(const Settings& settings) const {
    const std::vector<LooseCell> cells = fleet_ ? loose_cells(fleet_->tree()) : std::vector<LooseCell>{};
    return cells.empty() ? std::nullopt : std::optional(in_picture(box_of(cells[0], false), settings));
}

Box FleetPicture::busy_space(const Settings& settings) const {
    // Ships overshoot the arena as they turn. With this margin, the default fleet's first root fits too.
    constexpr float kMargin = 1.5F;
    const Box arena = fleet_arena(settings.fleet);
    return in_picture({arena.min * kMargin, arena.max * kMargin}, settings);
}

Box FleetPicture::in_picture(const Box& box, const Settings& settings) const {
    const Placement placement = fleet_in_model(*bench_.model(), settings);
    // The placement turns by right angles only, so two corners are enough.
    Box placed;
    for (const glm::vec3 corner : {box.min, box.max}) placed.include(glm::vec3(placement.to_world(corner)));
    return placed;
}

const ShipCell* FleetPicture::selected_ship_cell(const Settings& settings) const {
    const bool exists = fleet_ && settings.selected_ship && *settings.selected_ship < fleet_->ships().size();
    return exists ? &fleet_->ship_cells()[*settings.selected_ship] : nullptr;
}

std::optional<Box> FleetPicture::selected_bounds(const Settings& settings) const {
    const ShipCell* ship_cell = selected_ship_cell(settings);
    return ship_cell != nullptr ? std::optional(in_picture(box_of(ship_cell->cell, true), settings)) : std::nullopt;
}

std::optional<std::uint32_t> FleetPicture::pick(const Settings& settings, const Pane& pane, glm::dvec2 screen) const {
    return fleet_ ? ship_at(pane, screen, *fleet_, matrix_of(fleet_in_model(*bench_.model(), settings))) : std::nullopt;
}

std::vector<Pane> FleetPicture::panes(const Settings& settings) {
    const Model& model = *bench_.model();
    Pane pane = whole_pane(model, settings);
    pane.section = std::nullopt;
    if (const UpAxis up = up_axis(model, settings); settings.vantage == Vantage::cutaway)
        pane.section = horizontal_section(up, model.bounds.center()[axis_of(up)]);
    fly(settings);
    if (!fleet_) return {std::move(pane)};

    const Palette& palette = palette_of(settings.theme);
    const Placement placement = fleet_in_model(model, settings);
    const glm::dmat4 to_pane = matrix_of(placement);
    const Camera culling = workspace_cameras(model, settings).culling(pane.camera.aspect);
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
        pane.sketches.push_back(frustum_layer(culling, settings));
        if (!cells.boxes.empty()) pane.legends.push_back(containment_legend(settings.theme));
        pane.title = "The camera is frozen: the ships that it culls are dots";
    } else if (with_cells) {
        add_loose_cells(pane, cells, *fleet_, settings);
    }
    if (!fleet_->missiles().empty())
        pane.legends.push_back({.swatches = {{palette.ink, "missile"}, {palette.tested, "impact"}}});
    if (!settings.all_cells && thin_boxes(cells.boxes, ScreenScale(pane, fleet_arena(settings.fleet), to_pane)))
        pane.legends.push_back(small_cells_legend());
    // The cells get fainter as their number grows, or they would hide the ships.
    const float crowding = std::sqrt(1 + static_cast<float>(cells.boxes.size()) / 200);
    // They also give way to a frustum, or to the selected ship's own.
    const bool selected = selected_ship_cell(settings) != nullptr;
    const float strength = selected ? 0.45F : frozen ? 0.6F : 1.15F;
    pane.sketches.push_back({share(std::move(cells)), strength / crowding, 0.1F, true, to_pane});
    pane.sketches.push_back(
        {.sketch = share(std::move(marks)), .hidden_opacity = 0.6F, .transform = to_pane, .name = "marks"});
    if (selected) add_selected_ship(pane, *fleet_, *settings.selected_ship, to_pane, settings.theme);
    add_ships(pane, settings, std::move(ships), to_pane);
    return {std::move(pane)};
}

void FleetPicture::add_ships(Pane& pane, const Settings& settings, std::vector<LooseOctree::Id> ships,
                             const glm::dmat4& to_pane) {
    const Shared<SimplifiedMeshes> simplified = simplified_.latest(bench_.model());
    if (!simplified) return;
    ModelLayer layer = mesh_layer(bench_, settings);
    layer.opacity = 1;
    layer.transform = to_pane;
    std::vector meshes{layer.mesh};
    for (const Mesh& mesh : *simplified) meshes.push_back(share_part(simplified, mesh));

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
        for (; next != ships.end() && pixels[*next] >= kMinRadiusPixels[level]; ++next) {
            if (!last && instances.size() * triangles > kTriangleBudgetPerLevel) break;
            instances.emplace_back(matrix_of(fleet_->ships()[*next].placement));
        }
        layer.mesh = meshes[level];
        // Only the full mesh has textures and smooth shading, so a draft keeps that level.
        layer.draft_mesh = level > 0 && !last ? meshes[level + 1] : nullptr;
        layer.ranges = {{0, static_cast<std::uint32_t>(triangles)}};
        layer.instances = share(std::move(instances));
        pane.models.push_back(layer);
    }
}

}  // namespace cleave
