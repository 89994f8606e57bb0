// The viewer's two fonts, for text that is measured and drawn with no window. Any thread may call these.
#pragma once

#include <cstdint>

#include "frame/drawing.hpp"

namespace cleave {

TextMetrics typeface_metrics(float em);

struct GlyphImage {
    glm::ivec2 corner;
    glm::ivec2 size;
    std::vector<std::uint8_t> coverage;  // row by row from the top
};

// A character that the font lacks is drawn as a question mark.
std::vector<GlyphImage> rasterise_text(const Drawing::Text& text, float em);

// Returns each such character of the drawings once.
std::string missing_characters(const std::vector<Drawing>& drawings);

}  // namespace cleave
