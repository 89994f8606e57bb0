#include "scene/pictures/panes.hpp"

#include <algorithm>

#include "scene/cameras.hpp"

namespace cleave {
namespace {

Pane pane_at(const Model& model, const Settings& settings, int left, int width) {
    const glm::ivec2 size(width, settings.size.y);
    return {left, size, steered_camera(model, settings, aspect_of(size)), section_plane(model, settings)};
}

}  // namespace

Pane whole_pane(const Model& model, const Settings& settings) { return pane_at(model, settings, 0, settings.size.x); }

std::array<Pane, 2> twin_panes(const Model& model, const Settings& settings) {
    constexpr int kGap = 2;
    const int width = std::max(1, (settings.size.x - kGap) / 2);
    return {pane_at(model, settings, 0, width), pane_at(model, settings, settings.size.x - width, width)};
}

Pane main_pane(const Model& model, const Settings& settings) {
    const bool twin = settings.workspace == Workspace::culling || settings.workspace == Workspace::draw_order;
    return twin ? twin_panes(model, settings)[0] : whole_pane(model, settings);
}

SketchLayer frustum_layer(const Camera& camera, Theme theme) {
    Sketch sketch;
    sketch.frustum(camera, palette_of(theme).ink);
    return {.sketch = share(std::move(sketch)), .hidden_opacity = 0.4F};
}

Stroke containment_stroke(const Box& box, Containment containment, Theme theme) {
    const Palette& palette = palette_of(theme);
    if (containment == Containment::inside) return {box.min, box.max, faded(palette.inside, 0.9F), 1.6F};
    if (containment == Containment::crossing) return {box.min, box.max, faded(palette.crossing, 0.75F), 1.1F};
    return {box.min, box.max, faded(palette.faint, 0.3F), 1};
}

Legend containment_legend(Theme theme) {
    const Palette& palette = palette_of(theme);
    return {.swatches = {{palette.inside, "inside"}, {palette.crossing, "crossing"}, {palette.faint, "culled"}}};
}

}  // namespace cleave
