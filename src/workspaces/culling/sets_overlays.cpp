#include "workspaces/culling/sets_overlays.hpp"

#include <algorithm>

#include "camera/vantage.hpp"
#include "cleave/visibility/inspect.hpp"
#include "workspaces/culling/observer_sketches.hpp"

namespace cleave {
namespace {

using CellLoads = std::vector<SetsOverlays::CellLoad>;

CellLoads count_cell_loads(const Shared<BakedSets>& baked, Progress& progress) {
    CellLoads loads;
    for_each_cell(baked->sets, [&](const ViewCell& cell, std::span<const std::uint32_t> clusters) {
        progress.throw_if_cancelled();
        loads.push_back({cell.box, static_cast<std::uint32_t>(triangles_of(baked->sets, clusters))});
    });
    return loads;
}

// The polygon in which the box meets the plane at `height` along the axis.
Polygon cut_through(const Box& box, int axis, float height) {
    if (height < box.min[axis] || height >= box.max[axis]) return {};
    Polygon corners(4, box.min);
    for (glm::dvec3& corner : corners) corner[axis] = height;
    const int across = (axis + 1) % 3;
    const int along = (axis + 2) % 3;
    corners[1][across] = corners[2][across] = box.max[across];
    corners[2][along] = corners[3][along] = box.max[along];
    return corners;
}

CellDrawing draw_cell_map(const Shared<CellLoads>& loads, const int& axis, const float& height,
                          const std::vector<Plane>& rooms, Progress& /*progress*/) {
    // The floors show through a little, to tell the rooms apart.
    constexpr float kOpacity = 0.85F;
    std::vector<std::pair<Polygon, std::uint32_t>> tiles;
    ValueRange shown;
    for (const auto& [box, triangles] : *loads) {
        Polygon tile = cut_through(box, axis, height);
        for (std::size_t i = 0; i < rooms.size() && !tile.empty(); ++i) clip(tile, rooms[i]);
        if (tile.size() < 3) continue;
        shown.include(triangles);
        tiles.emplace_back(std::move(tile), triangles);
    }
    if (tiles.empty()) return {{}, {{.swatches = {{Colour(0), "No view cell lies at this height"}}}}};

    const ColourScale scale{shown.max};
    CellDrawing map{{}, {scale.legend("triangles that a cell keeps", shown)}};
    for (const auto& [tile, triangles] : tiles) {
        const Colour colour = faded(scale.colour(triangles), kOpacity);
        map.sketch.fill(tile, colour, colour);
    }
    return map;
}

// Most losses are a few pixels, which nobody would find, so each gets a halo.
Image draw_lost_marks(const Shared<MeasuredView>& measured, const glm::ivec2& size, const Theme& theme,
                      Progress& /*progress*/) {
    constexpr int kHaloRadius = 6;
    constexpr float kHaloOpacity = 0.4F;
    const Colour wrong = palette_of(theme).wrong;
    const std::vector<std::uint8_t>& lost = measured->view.sighting.lost;
    const glm::ivec2 from = measured->size;
    Image marks = Image::filled(size, Colour(0));
    std::vector<glm::ivec2> marked;
    for (std::size_t pixel = 0; pixel < lost.size(); ++pixel) {
        if (lost[pixel] == 0) continue;
        const glm::ivec2 at = glm::ivec2(pixel % from.x, pixel / from.x) * size / from;
        if (std::exchange(marks.at(at.x, at.y), wrong) != wrong) marked.push_back(at);
    }
    for (const glm::ivec2 at : marked) {
        const glm::ivec2 low = glm::max(at - kHaloRadius, 0);
        const glm::ivec2 high = glm::min(at + kHaloRadius, size - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const glm::ivec2 away = glm::ivec2(x, y) - at;
                if (marks.at(x, y).a == 0 && away.x * away.x + away.y * away.y <= kHaloRadius * kHaloRadius)
                    marks.at(x, y) = faded(wrong, kHaloOpacity);
            }
        }
    }
    return marks;
}

}  // namespace

std::size_t triangles_of(const VisibleSets& sets, std::span<const std::uint32_t> clusters) {
    std::size_t count = 0;
    for (const std::uint32_t cluster : clusters) count += sets.clusters[cluster].triangles.count;
    return count;
}

SetsOverlays::SetsOverlays(Workbench& bench)
    : bench_(bench),
      loads_(bench.jobs(), "Mapping the cells", Pace::awaited, count_cell_loads),
      map_(bench.jobs(), "Mapping the cells", Pace::live, draw_cell_map),
      marks_(bench.jobs(), "Marking lost pixels", Pace::awaited, draw_lost_marks) {}

void SetsOverlays::add_map(Pane& observer, const Shared<BakedSets>& baked, const Camera& camera,
                           const Settings& settings) {
    const Shared<CellLoads> loads = loads_.current(baked);
    if (!loads) return;
    const Model& model = *bench_.model();
    const Level& level = level_of(model, settings);
    const int axis = axis_of(up_axis(model, settings));
    // The map follows a player from storey to storey. Otherwise it shows the storey that Inside starts on.
    glm::vec3 within = settings.vantage != Vantage::outside ? level.entrance.eye : model.bulk.center();
    if (settings.vantage == Vantage::inside) within[axis] = static_cast<float>(camera.eye[axis]);
    const Shared<CellDrawing> map =
        map_.latest(loads, axis, within[axis], planes_around_rooms(model, settings, within));
    if (!map) return;
    observer.sketches.push_back({.sketch = share_part(map, map->sketch), .uncut = true, .name = "cell-map"});
    observer.legends.insert(observer.legends.end(), map->legends.begin(), map->legends.end());
}

void SetsOverlays::mark_lost(Pane& pane, const Shared<MeasuredView>& measured, Theme theme) {
    if (!measured || measured->camera != pane.camera || measured->view.counts.lost_pixels == 0) return;
    pane.overlay = marks_.current(measured, pane.size, theme);
    pane.legends.push_back({.swatches = {{palette_of(theme).wrong, "lost pixels, with a halo"}}});
}

}  // namespace cleave
