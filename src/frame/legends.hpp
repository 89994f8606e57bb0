// Colour scales, and legends that cover only the values that the picture shows.
#pragma once

#include <algorithm>
#include <limits>

#include "frame/frame.hpp"

namespace cleave {

// The minimum and maximum of the values that a picture shows in colour.
struct ValueRange {
    std::uint32_t min = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t max = 0;

    bool empty() const { return min > max; }
    void include(std::uint32_t amount) {
        min = std::min(min, amount);
        max = std::max(max, amount);
    }
};

// Maps the values from 0 to `top` onto the range `stretch` of the viridis colour map.
struct ColourScale {
    std::uint32_t top = 0;
    glm::vec2 stretch{0, 1};

    // Returns the value's position in the colour map, from 0 to 1.
    float position(std::uint32_t amount) const;
    Colour colour(std::uint32_t amount) const { return viridis(position(amount)); }
    // Returns a legend for the values in `shown`, which must not be empty. A single value gets a swatch.
    Legend legend(const std::string& title, ValueRange shown) const;
};

// Returns a scale over the part of viridis in which thin lines are visible against the background.
ColourScale line_scale(std::uint32_t top, const Palette& palette);

Legend empty_cell_legend(const Palette& palette);
// A note, with no colour, that the picture leaves out cells.
Legend small_cells_legend();

}  // namespace cleave
