// How faint the things are that lie far away or behind the model.
#pragma once

#include <glm/common.hpp>

#include "frame/frame.hpp"

namespace cleave {

// Of the hidden parts of a DepthUse::x_ray layer.
inline constexpr float kXRayOpacity = 0.12F;

// Returns the opacity of a layer's hidden lines, as a share of that of its visible ones.
inline float hidden_share(const SketchLayer& layer, bool indoors) {
    // Indoors, most of a tree lies behind the walls. Its lines are this much fainter there, or they would hide the
    // room.
    constexpr float kHiddenIndoors = 0.15F;
    return layer.hidden_opacity * (layer.fade && indoors ? kHiddenIndoors : 1);
}

// A layer that is no fainter behind the model is a marker, and stays.
inline void leave_out_hidden_lines(Frame& frame) {
    for (Pane& pane : frame.panes) {
        for (SketchLayer& layer : pane.sketches) {
            if (layer.hidden_opacity < 1) layer.hidden_opacity = 0;
        }
    }
}

// An opacity that runs smoothly from `first` to `last` as some measure runs from `from` to `to`.
struct Fade {
    float first, last, from, to;

    float at(float measure) const { return glm::mix(first, last, glm::smoothstep(from, to, measure)); }
};

struct LineFades {
    Fade by_pixels;  // the diagonal of the line's box in the picture
    Fade by_depth;   // from 0 at the near plane to 1 at the far one
};

inline constexpr LineFades kFadesOutdoors{{0.12F, 1, 4, 60}, {1, 0.4F, 0.25F, 0.85F}};
// The cells of the room that the camera is in stand out, and those of the rooms beyond give way to the walls.
inline constexpr LineFades kFadesIndoors{{0.06F, 1, 16, 320}, {1, 0.3F, 0.05F, 0.6F}};

// Returns the opacity of a line in a layer that fades, as shaders/stroke.frag does.
inline float line_fading(float pixels, float depth, bool indoors) {
    const LineFades& fades = indoors ? kFadesIndoors : kFadesOutdoors;
    return fades.by_pixels.at(pixels) * fades.by_depth.at(depth);
}

}  // namespace cleave
