#include "workspaces/fleet/selected_ship.hpp"

#include <fmt/format.h>

#include "cleave/geometry/box_measures.hpp"
#include "report/number_text.hpp"

namespace cleave {
namespace {

// For this many steps a change of cell is news, and the cell that the ship left is still drawn.
constexpr std::uint64_t kNewsSteps = 25;
// A click may miss a ship by this share of half the pane's height, since ships are small and move.
constexpr double kClickTolerance = 0.04;

bool holds_whole(const Box& box, const Sphere& sphere) {
    return contains(box, Box{sphere.center - sphere.radius, sphere.center + sphere.radius});
}

std::string change_sentence(const ShipCell& ship_cell, bool is_news) {
    if (!ship_cell.previous) return "It has not changed cell yet.";
    if (is_news) return fmt::format("It has just changed cell, at step {}.", count_text(ship_cell.since));
    return fmt::format("It last changed cell at step {}.", count_text(ship_cell.since));
}

}  // namespace

Box box_of(const LooseCell& cell, bool loose) {
    const float reach = cell.half_size * (loose ? 2.0F : 1.0F);
    return {cell.center - reach, cell.center + reach};
}

void add_selected_ship(Pane& pane, const Fleet& fleet, std::uint32_t ship, const glm::dmat4& to_pane, Theme theme) {
    const Palette& palette = palette_of(theme);
    const Sphere sphere = fleet.ships()[ship].bounds;
    const ShipCell& ship_cell = fleet.ship_cells()[ship];
    const Box cell = box_of(ship_cell.cell, false);
    const bool is_news = ship_cell.previous && fleet.steps() - ship_cell.since < kNewsSteps;

    Sketch sketch;
    if (is_news) sketch.box(box_of(*ship_cell.previous, false), palette.faint, 1.6F);
    sketch.box(box_of(ship_cell.cell, true), palette.crossing, 1.6F);
    sketch.box(cell, palette.inside, 3);
    sketch.fill(cell, faded(palette.inside, 0.06F));
    sketch.sphere(sphere, palette.selection, 2);
    sketch.dot(sphere.center, palette.selection, 6);
    pane.sketches.push_back({.sketch = share(std::move(sketch)),
                             .hidden_opacity = 0.6F,
                             .transform = to_pane,
                             .uncut = true,
                             .name = "selected-ship"});
    Legend& legend = pane.legends.emplace_back(Legend{
        .swatches = {{palette.selection, "sphere"}, {palette.inside, "cell"}, {palette.crossing, "loose bounds"}}});
    // Legends end at the right, so an entry that comes and goes at the left moves no other.
    if (is_news) legend.swatches.insert(legend.swatches.begin(), {palette.faint, "previous cell"});

    pane.caption = fmt::format("Ship {}, in a cell at depth {}\n{}\n{}", ship, ship_cell.cell.depth,
                               holds_whole(cell, sphere) ? "Its sphere lies wholly within the cell."
                                                         : "Its sphere sticks out, within the loose bounds.",
                               change_sentence(ship_cell, is_news));
}

std::optional<std::uint32_t> ship_at(const Pane& pane, glm::dvec2 screen, const Fleet& fleet,
                                     const glm::dmat4& to_pane) {
    const Camera& camera = pane.camera;
    const glm::dmat4 to_clip = camera.view_projection();
    const double scale = glm::length(to_pane[0]);
    std::optional<std::uint32_t> found;
    double least_miss = kInfinity;
    for (std::uint32_t id = 0; id < fleet.ships().size(); ++id) {
        const Sphere& sphere = fleet.ships()[id].bounds;
        const glm::dvec3 center(to_pane * glm::dvec4(sphere.center, 1));
        const double depth = glm::dot(center - camera.eye, camera.ahead());
        if (depth <= 0 && !camera.orthographic) continue;
        if (pane.section && pane.section->distance(center) < -sphere.radius * scale) continue;
        const glm::dvec4 clip = to_clip * glm::dvec4(center, 1);
        // These lengths are shares of half the pane's height.
        const double miss = glm::length((glm::dvec2(clip) / clip.w - screen) * glm::dvec2(camera.aspect, 1));
        const double radius = sphere.radius * scale / camera.half_height_at(depth);
        if (miss > radius + kClickTolerance || miss >= least_miss) continue;
        least_miss = miss;
        found = id;
    }
    return found;
}

}  // namespace cleave
