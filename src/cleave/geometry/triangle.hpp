#pragma once

#include <array>

#include "cleave/geometry/shapes.hpp"

namespace cleave {

using Triangle = std::array<glm::vec3, 3>;

// The normal points to the side from which the corners run anticlockwise; its length is twice the area.
inline glm::dvec3 area_normal(const Triangle& triangle) {
    const glm::dvec3 a(triangle[0]);
    return glm::cross(glm::dvec3(triangle[1]) - a, glm::dvec3(triangle[2]) - a);
}

inline double area(const Triangle& triangle) { return glm::length(area_normal(triangle)) / 2; }
inline glm::vec3 centroid(const Triangle& triangle) { return (triangle[0] + triangle[1] + triangle[2]) / 3.0F; }

inline Box bounds(const Triangle& triangle) {
    return {glm::min(triangle[0], glm::min(triangle[1], triangle[2])),
            glm::max(triangle[0], glm::max(triangle[1], triangle[2]))};
}

// The barycentric coordinates of a point in the triangle's plane.
inline glm::vec3 barycentric(const Triangle& triangle, glm::dvec3 point) {
    const glm::dvec3 normal = area_normal(triangle);
    const double whole = glm::dot(normal, normal);
    if (whole == 0) return {1, 0, 0};
    const auto to = [&](int corner) { return glm::dvec3(triangle[corner]) - point; };
    const double u = glm::dot(normal, glm::cross(to(1), to(2))) / whole;
    const double v = glm::dot(normal, glm::cross(to(2), to(0))) / whole;
    return glm::dvec3(u, v, 1 - u - v);
}

// The value of a vertex attribute at a point of a triangle. Differences keep the detail of large texture coordinates.
inline auto interpolate(const auto& values, glm::uvec3 vertices, glm::vec3 weights) {
    const auto first = values[vertices.x];
    return first + (values[vertices.y] - first) * weights.y + (values[vertices.z] - first) * weights.z;
}

}  // namespace cleave
