#include "cleave/geometry/clip.hpp"

#include <algorithm>

namespace cleave {

// Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
void clip(Polygon& polygon, const Plane& plane) {
    const auto height = [&](const glm::dvec3& point) {
        return glm::dot(glm::dvec3(plane.normal), point) + plane.offset;
    };
    if (std::all_of(polygon.begin(), polygon.end(), [&](const glm::dvec3& point) { return height(point) >= 0; }))
        return;

    Polygon kept;
    kept.reserve(polygon.size() + 1);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec3& from = polygon[i];
        const glm::dvec3& to = polygon[(i + 1) % polygon.size()];
        const double from_height = height(from);
        const double to_height = height(to);
        if (from_height >= 0) kept.push_back(from);
        if ((from_height > 0 && to_height < 0) || (from_height < 0 && to_height > 0)) {
            kept.push_back(from + (to - from) * (from_height / (from_height - to_height)));
        }
    }
    polygon = std::move(kept);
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
