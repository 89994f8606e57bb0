#include "workspaces/common/frustum_sketches.hpp"

namespace cleave {

SketchLayer frustum_layer(const Camera& camera, const Settings& settings) {
    const Colour ink = palette_of(settings.theme).ink;
    Sketch sketch;
    sketch.frustum(camera, ink);
    if (settings.vantage == Vantage::inside) {
        // The cutaway takes the frustum's upper half, so its sides are drawn at eye level too.
        for (const double side : {-1.0, 1.0})
            sketch.line(camera.point_at({side, 0}, 0), camera.point_at({side, 0}, camera.far_distance), ink, 2);
        sketch.dot(camera.eye, ink, 9);
    }
    return {.sketch = share(std::move(sketch)), .hidden_opacity = 0.4F, .name = "frustum"};
}

Stroke containment_stroke(const Box& box, Containment containment, Theme theme) {
    const Palette& palette = palette_of(theme);
    if (containment == Containment::inside) return {box.min, box.max, faded(palette.inside, 0.9F), 1.6F};
    if (containment == Containment::crossing) return {box.min, box.max, faded(palette.crossing, 0.75F), 1.1F};
    return {box.min, box.max, faded(palette.faint, 0.3F), 1};
}

Legend containment_legend(Theme theme) {
    const Palette& palette = palette_of(theme);
    return {.title = "Nodes",
            .swatches = {{palette.inside, "inside"}, {palette.crossing, "crossing"}, {palette.faint, "culled"}}};
}

}  // namespace cleave
