#pragma once

#include <functional>

#include "cleave/paint/judge.hpp"

namespace cleave {

// Removes the triangles that leave no mark on the painted picture: those that are not painted at all, and those that
// opaque ones later in the list cover. It samples twice as finely as the picture. A triangle that slips between the
// samples stays unless it lies behind what shows around it. `opaque` is called on this thread only.
void drop_hidden(DrawList& list, const Camera& camera, const Judging& judging,
                 const std::function<bool(TriangleId)>& opaque, Progress* progress = nullptr);

}  // namespace cleave
