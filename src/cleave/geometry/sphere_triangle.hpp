// Tests between a sphere and a triangle. They work in doubles, in which no product of a model's floats overflows.
#pragma once

#include <optional>

#include "cleave/geometry/triangle.hpp"

namespace cleave {

glm::dvec3 closest_point(const Triangle& triangle, glm::dvec3 point);

bool touches(const Sphere& sphere, const Triangle& triangle);

struct Touch {
    float distance;   // how far the sphere's centre has moved
    glm::vec3 point;  // on the triangle
};

// Where a sphere that is swept along the ray first touches the triangle, if it does within the ray's max_distance.
std::optional<Touch> sweep(const Ray& ray, float radius, const Triangle& triangle);

}  // namespace cleave
