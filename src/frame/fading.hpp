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

// Returns the opacity of a line in a layer that fades, as shaders/stroke.frag does. `pixels` is the diagonal of the
// line's box in the picture, and `depth` runs from 0 at the near plane to 1 at the far one.
inline float line_fading(float pixels, float depth, bool indoors) {
    if (indoors) {
        return glm::mix(0.06F, 1.0F, glm::smoothstep(16.0F, 320.0F, pixels)) *
               glm::mix(1.0F, 0.3F, glm::smoothstep(0.05F, 0.6F, depth));
    }
    return glm::mix(0.12F, 1.0F, glm::smoothstep(4.0F, 60.0F, pixels)) *
           glm::mix(1.0F, 0.4F, glm::smoothstep(0.25F, 0.85F, depth));
}

}  // namespace cleave
