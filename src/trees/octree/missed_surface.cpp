// Draws the surface that Straddle::vertex misses.
#include "report/number_text.hpp"
#include "trees/octree/octree_tree.hpp"

namespace cleave {

MissedDrawing OctreeTree::draw_missed_surface(Theme theme, Progress& progress) const {
    constexpr std::size_t kMostPatches = 500'000;
    const MissedSurface missed = missed_surface(mesh(), *octree_, kMostPatches, &progress);
    const Colour red = palette_of(theme).wrong;
    const std::string meaning = percent_text(missed.area / surface_area(mesh())) + " of the surface is missed";
    MissedDrawing drawing{.legend = {.swatches = {{red, meaning}}}};
    for (const Triangle& patch : missed.patches)
        drawing.patches.fill(polygon_of(patch), faded(red, 0.75F), faded(red, 0.75F));
    return drawing;
}

}  // namespace cleave
