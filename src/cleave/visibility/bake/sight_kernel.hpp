// The ray query of a bake. It skips the hit's point and weights, and tells front faces from back faces.
#pragma once

#include <span>

#include "cleave/bvh/query/packed.hpp"

namespace cleave {

inline constexpr TriangleId kNoTriangle = ~TriangleId{0};

struct FaceHit {
    float distance = kInfinity;
    TriangleId triangle = kNoTriangle;
};

struct SightHits {
    FaceHit drawn;  // the nearest face that a renderer would draw
    FaceHit back;   // the nearest back face that it would drop, which may be missing if it lies beyond `drawn`
};

CLEAVE_KERNEL(void trace_sights(const PackedBvh& tree, bool back_faces, std::span<const Ray> rays,
                                std::span<SightHits> results))

}  // namespace cleave
