#include "cleave/geometry/clip.hpp"

#include "cleave/geometry/clip_where.hpp"

namespace cleave {

void clip(Polygon& polygon, const Plane& plane) {
    const glm::dvec3 normal(plane.normal);
    clip_where(polygon, [&](const glm::dvec3& point) { return glm::dot(normal, point) + plane.offset; });
}

void clip(Polygon& polygon, const Box& box) {
    for (int axis = 0; axis < 3; ++axis) {
        glm::vec3 normal(0);
        normal[axis] = 1;
        clip(polygon, Plane{normal, -box.min[axis]});
        clip(polygon, Plane{-normal, box.max[axis]});
    }
}

void clip(Polygon& polygon, const Frustum& frustum) {
    for (const Plane& plane : frustum.planes) clip(polygon, plane);
}

double area(const Polygon& polygon) {
    glm::dvec3 sum(0);
    for (std::size_t i = 2; i < polygon.size(); ++i)
        sum += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    return glm::length(sum) / 2;
}

}  // namespace cleave
