#pragma once

#include <glm/vec3.hpp>
#include <span>

namespace cleave {

// Cuts a face anew, given as a fan of triangles about its first corner, so that the triangles cover it exactly. It may
// be concave, warped or keyholed, at any scale. One that crosses itself still comes out as triangles, of some shape.
// The count and the winding stay. About n log n for n corners.
void recut_fan(std::span<const glm::dvec3> positions, std::span<glm::uvec3> fan);

}  // namespace cleave
