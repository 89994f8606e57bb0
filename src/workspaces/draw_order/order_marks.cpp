#include "workspaces/draw_order/order_marks.hpp"

#include <algorithm>

namespace cleave {

Hatching hatch_verdict(const Verdict& verdict, glm::ivec2 size, int pane_width, bool blended, Theme theme) {
    Hatching hatching{Image::filled({pane_width, size.y}, Colour(0))};
    const Colour wrong = palette_of(theme).wrong;
    const PixelVerdict least = blended ? PixelVerdict::wrong_blend : PixelVerdict::wrong_front;
    const int margin = (size.x - pane_width) / 2;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < pane_width; ++x) {
            const PixelVerdict pixel = verdict.pixels[static_cast<std::size_t>(y) * size.x + margin + x];
            if (pixel != PixelVerdict::empty) ++hatching.covered;
            // Wrong pixels are hatched, so that the surface shows through and colour is not the only cue.
            if (pixel >= least) hatching.marks.at(x, y) = faded(wrong, (x + y) % 8 < 4 ? 1 : 0.4F);
        }
    }
    return hatching;
}

Legend hatching_legend(Theme theme) { return {.swatches = {{palette_of(theme).wrong, "hatched: wrong pixels"}}}; }

SketchLayer step_marks(const Surface& surface, std::span<const TriangleId> triangles, bool with_dot, Theme theme) {
    const Colour colour = palette_of(theme).selection;
    Sketch sketch;
    for (const TriangleId id : triangles) {
        const Triangle corners = surface.corners(id);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const glm::vec3 from = corners[corner];
            const glm::vec3 to = corners[(corner + 1) % 3];
            // An edge within the polygon has been met before, in the other direction.
            const auto is_twin = [&](const Stroke& line) { return line.from == to && line.to == from; };
            if (std::erase_if(sketch.lines, is_twin) == 0) sketch.line(from, to, colour, with_dot ? 2 : 3.5F);
        }
    }
    if (with_dot) sketch.dot(centroid(surface.corners(triangles[0])), colour, 8);
    return {.sketch = share(std::move(sketch)), .hidden_opacity = 1, .name = "step"};
}

}  // namespace cleave
