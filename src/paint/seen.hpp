// Finds the triangles that a camera really sees, as a depth buffer would.
#pragma once

#include "paint/judge.hpp"

namespace cleave {

struct Sighting {
    std::vector<TriangleId> seen;  // the drawn triangles that own a pixel, in ascending order
    std::size_t lost_pixels = 0;   // where an omitted triangle would have been seen
    // Is 1 for each lost pixel, row by row from the top. It is empty if no triangle was omitted.
    std::vector<std::uint8_t> lost;
};

// False if the triangle's material is translucent or alpha-tested.
bool hides_what_is_behind(const Mesh& mesh, TriangleId id);

// Several triangles may own one pixel, if the nearer ones can be seen through. `omitted`
// lists triangles that are not drawn although they may be in view. Both lists hold ids of the mesh.
Sighting find_seen(const Mesh& mesh, std::span<const TriangleId> drawn, std::span<const TriangleId> omitted,
                   const Camera& camera, const JudgeSettings& judging, Progress& progress);

}  // namespace cleave
