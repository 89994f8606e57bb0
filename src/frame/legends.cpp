#include "frame/legends.hpp"

#include <cassert>

#include "report/number_text.hpp"

namespace cleave {

float ColourScale::position(std::uint32_t amount) const {
    return glm::mix(stretch.x, stretch.y, static_cast<float>(amount) / static_cast<float>(std::max(top, 1U)));
}

Legend ColourScale::legend(const std::string& title, ValueRange shown) const {
    assert(!shown.empty());
    if (shown.min == shown.max) return {.swatches = {{colour(shown.max), title + " " + count_text(shown.max)}}};
    return {title, count_text(shown.min), count_text(shown.max), {position(shown.min), position(shown.max)}};
}

ColourScale line_scale(std::uint32_t top, const Palette& palette) {
    return {top, {palette.lines_from, palette.lines_to}};
}

Legend empty_cell_legend(const Palette& palette) { return {.swatches = {{palette.faint, "empty cell"}}}; }

Legend small_cells_legend() { return {.swatches = {{Colour(0), "Cells too small to read are left out"}}}; }

}  // namespace cleave
