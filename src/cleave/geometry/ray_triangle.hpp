// Woop, Benthin and Wald, "Watertight ray/triangle intersection", 2013.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "cleave/geometry/triangle.hpp"

namespace cleave {

// The space in which a ray runs from the origin along z. A corner lands on the same floats whichever triangle it is
// taken from, and the signs that follow are exact, so no ray slips between neighbours.
struct RaySpace {
    int x_axis, y_axis, z_axis;  // which of the model's axes each is
    glm::vec3 origin;            // in that order
    float shear_x, shear_y, speed;

    explicit RaySpace(const Ray& ray) {
        const glm::vec3 pace = glm::abs(ray.direction);
        const int x_or_y = static_cast<int>(pace.y > pace.x);
        z_axis = x_or_y + static_cast<int>(pace.z > std::max(pace.x, pace.y)) * (2 - x_or_y);
        x_axis = (z_axis + 1) % 3;
        y_axis = (z_axis + 2) % 3;
        origin = turned(ray.origin);
        const glm::vec3 direction = turned(ray.direction);
        speed = direction.z;
        shear_x = direction.x / speed;
        shear_y = direction.y / speed;
    }

    glm::vec3 turned(glm::vec3 point) const {
        const std::array coordinates{point.x, point.y, point.z};
        return {coordinates[x_axis], coordinates[y_axis], coordinates[z_axis]};
    }

    glm::vec3 place(glm::vec3 point) const {
        const glm::vec3 offset = turned(point) - origin;
        return {offset.x - shear_x * offset.z, offset.y - shear_y * offset.z, offset.z};
    }
};

struct Crossing {
    float distance;
    glm::dvec3 weights;  // of the corners
};

// Where the ray crosses the triangle, from either side, edges included.
inline std::optional<Crossing> crossing(const RaySpace& space, const Triangle& triangle) {
    const Triangle placed{space.place(triangle[0]), space.place(triangle[1]), space.place(triangle[2])};
    // Products of floats are exact in doubles, at any scale.
    const auto edge = [](glm::dvec3 from, glm::dvec3 to) { return from.x * to.y - from.y * to.x; };
    const double u = edge(placed[1], placed[2]);
    const double v = edge(placed[2], placed[0]);
    const double w = edge(placed[0], placed[1]);
    const double sum = u + v + w;
    if ((std::min(u, std::min(v, w)) < 0 && std::max(u, std::max(v, w)) > 0) || sum == 0) return std::nullopt;

    const double distance = (u * placed[0].z + v * placed[1].z + w * placed[2].z) / (sum * space.speed);
    if (!(distance >= 0)) return std::nullopt;
    return Crossing{static_cast<float>(std::abs(distance)), glm::dvec3(u, v, w) / sum};
}

}  // namespace cleave
