#pragma once

#include <cmath>

#include "paint/judge.hpp"

namespace cleave {

// How far behind another surface a triangle may lie and still count as being at the same depth, so that coplanar faces
// and pixels along cuts are not reported as errors. It depends on the depth at the pixel, and on nothing else in the
// scene.
class DepthTolerance {
public:
    // One triangle's tolerance, which is linear in the depth.
    struct Margin {
        double fixed = 0;
        double per_depth = 0;

        double at(double depth) const { return fixed + per_depth * std::abs(depth); }
    };

    DepthTolerance(const Camera& camera, const JudgeSettings& judging);

    Margin of(const Surface& surface, TriangleId id) const;

private:
    glm::dvec3 eye_;
    glm::dvec3 ahead_;
    bool orthographic_;
    Margin unseen_;  // a gap too small to show in the picture
    double gap_;     // the largest distance along the normal between faces that count as coplanar
};

}  // namespace cleave
