#pragma once

#include "frame/drawing.hpp"

namespace cleave {

// Blends the drawing over the image, with smooth edges, and with text that is `em` pixels high. The image's alpha is
// not premultiplied. Whatever lies outside it is clipped.
void draw_into(Image& image, const Drawing& drawing, float em);

}  // namespace cleave
