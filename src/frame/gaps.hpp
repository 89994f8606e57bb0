// What a frame's panes leave of it: a divider between them, and a matte above and below a short one.
#pragma once

#include "frame/frame.hpp"

namespace cleave {

// A column of the frame's whole height. A matte's pane is drawn over it.
struct FrameGap {
    int left;
    int width;
    glm::vec4 colour;
    bool is_matte;  // if so, only the theme's background has this colour, and the others are plain
};

// The matte is a little darker than the background, so that a pane's edges show.
inline glm::vec4 matte_colour(Theme theme) {
    return unit_colour(palette_of(theme).background_bottom) - glm::vec4(0.035F, 0.035F, 0.035F, 0);
}

inline std::vector<FrameGap> frame_gaps(const Frame& frame) {
    const Palette& palette = palette_of(frame.theme);
    const glm::vec4 divider = glm::mix(unit_colour(palette.background_bottom), unit_colour(palette.faint), 0.4F);
    std::vector<FrameGap> gaps;
    int filled = 0;
    for (const Pane& pane : frame.panes) {
        if (pane.left > filled) gaps.push_back({filled, pane.left - filled, divider, false});
        if (pane.size.y < frame.size.y) gaps.push_back({pane.left, pane.size.x, matte_colour(frame.theme), true});
        filled = pane.left + pane.size.x;
    }
    if (frame.size.x > filled) gaps.push_back({filled, frame.size.x - filled, divider, false});
    return gaps;
}

}  // namespace cleave
