#pragma once

#include <glm/vec3.hpp>
#include <span>

namespace cleave {

// Takes a polygon stored as a triangle fan around its first corner, and replaces the fan with triangles that cover the
// polygon exactly. The polygon may be concave, non-planar or a keyhole polygon, at any scale. A self-intersecting one
// still yields triangles, but they may not cover it. The triangle count and the winding are preserved. It avoids
// slivers that would become degenerate as floats relative to `origin`, and takes about O(n log n) time for n corners.
void retriangulate_fan(std::span<const glm::dvec3> positions, const glm::dvec3& origin, std::span<glm::uvec3> fan);

}  // namespace cleave
