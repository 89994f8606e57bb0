#pragma once

#include "frame/palette.hpp"

namespace cleave {

// What becomes of a triangle has one colour in the observer's view, the bar and the graph. The colours differ in
// lightness as well as in hue.
struct CullingColours {
    Colour seen;
    Colour hidden;
    Colour outside;  // also the part of a drawn triangle that lies in a culled cell
    Colour skipped;
    Colour in_set;  // kept by the camera's cell, but not by its frustum
};

inline CullingColours culling_colours(Theme theme) {
    if (theme == Theme::dark) {
        return {.seen = {150, 240, 200, 255},
                .hidden = {164, 128, 226, 255},
                .outside = {84, 116, 112, 255},
                .skipped = {78, 82, 92, 255},
                .in_set = {112, 146, 196, 255}};
    }
    return {.seen = {70, 200, 145, 255},
            .hidden = {134, 96, 200, 255},
            .outside = {184, 212, 204, 255},
            .skipped = {232, 233, 238, 255},
            .in_set = {160, 192, 236, 255}};
}

}  // namespace cleave
