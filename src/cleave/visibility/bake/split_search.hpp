// Chooses the plane that divides a view cell.
#pragma once

#include "cleave/visibility/bake/scene.hpp"

namespace cleave {

// The part of a line of sight that lies in one cell.
struct Passage {
    std::uint32_t line;
    RayInterval stretch;
};

// What is known about a box of space.
struct SightRegion {
    Box box;
    Box open;  // the bounds of its passages
    std::vector<Passage> passages;
    double length = 0;  // of all its passages, which is in proportion to its open volume
};

struct ViewSplit {
    int axis = 0;
    float at = 0;
    double gain = 0;  // how many triangles fewer a camera is expected to keep; 0 if there is no useful plane
};

// The chance that the camera is in a region is its length times `weight_per_length`.
ViewSplit find_view_split(const BakeScene& scene, std::span<const SightLine> lines, const SightRegion& region,
                          double weight_per_length);

}  // namespace cleave
