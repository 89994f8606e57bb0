// Lays out the text of a picture. The viewer and the figures draw the same layout.
#pragma once

#include "frame/drawing.hpp"
#include "frame/frame.hpp"
#include "frame/screen_rect.hpp"

namespace cleave {

// Returns the column of the `picture` that a pane lies in. It includes the space around a centred pane.
ScreenRect pane_area(ScreenRect picture, const Frame& frame, const Pane& pane);

// Returns the labels, titles and legends of each pane, and the axes, for a frame that is stretched over `picture`.
std::vector<Drawing> annotations(ScreenRect picture, const Frame& frame, const TextMetrics& metrics);

struct CaptionBand {
    Drawing text;
    float height = 0;  // a whole number, with the margins
};

// Lays out the user's own caption, for a band under the picture. If it has several lines, the first is its heading.
CaptionBand caption_band(std::string_view caption, glm::vec2 corner, float width, const TextMetrics& metrics,
                         const Palette& palette);

}  // namespace cleave
