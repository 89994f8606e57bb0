// Clips convex polygons, in doubles.
#pragma once

#include <vector>

#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/triangle.hpp"

namespace cleave {

using Polygon = std::vector<glm::dvec3>;

inline Polygon polygon_of(const Triangle& triangle) { return {triangle.begin(), triangle.end()}; }

// Each keeps the part in front of or inside the shape, boundary included. What is wholly outside becomes empty.
void clip(Polygon& polygon, const Plane& plane);
void clip(Polygon& polygon, const Box& box);
void clip(Polygon& polygon, const Frustum& frustum);

double area(const Polygon& polygon);

}  // namespace cleave
