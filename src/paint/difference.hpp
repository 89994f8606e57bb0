// Compares the picture of altered geometry with that of the model itself. Unlike judge(), this finds cracks and edges
// that have moved, as well as faults of the order.
#pragma once

#include "paint/judge.hpp"

namespace cleave {

struct PictureDifference {
    std::size_t covered = 0;  // the pixels that either picture covers
    std::size_t wrong = 0;    // those that only one covers, or whose depths differ by more than the DepthTolerance
};

// The mesh is drawn with a depth buffer. So is the list if `depth_tested`; otherwise it is painted in its order.
PictureDifference picture_difference(const Mesh& mesh, const DrawList& list, bool depth_tested, const Camera& camera,
                                     const JudgeSettings& judging, Progress& progress);

}  // namespace cleave
