// A sphere against a triangle. All is worked in doubles, whose range holds any product of a model's floats.
#pragma once

#include <optional>

#include "cleave/geometry/triangle.hpp"

namespace cleave {

glm::dvec3 closest_point(const Triangle& triangle, glm::dvec3 point);

bool touches(const Sphere& sphere, const Triangle& triangle);

struct Touch {
    float distance;   // that the centre has flown
    glm::vec3 point;  // on the triangle
};

// Where a sphere that flies along the ray first touches the triangle, if it does within the ray's max_distance.
std::optional<Touch> sweep(const Ray& ray, float radius, const Triangle& triangle);

}  // namespace cleave
