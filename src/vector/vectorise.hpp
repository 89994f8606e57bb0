// Draws a Frame as vectors, as the renderer draws it as pixels.
#pragma once

#include "cleave/support/progress.hpp"
#include "frame/frame.hpp"
#include "vector/vector_picture.hpp"

namespace cleave {

// Neither draws the frame's text, and neither result depends on the number of threads. `pixel_scale` widens the lines.
VectorPicture vectorise(const Frame& frame, float pixel_scale = 1, Progress* progress = nullptr);

// Draws no fills, but the models' silhouettes, borders and intersections, and their creases that are sharper than the
// angle, in degrees. No stretch of a pane is drawn twice.
VectorPicture line_drawing(const Frame& frame, double crease_angle, float pixel_scale = 1,
                           Progress* progress = nullptr);

}  // namespace cleave
