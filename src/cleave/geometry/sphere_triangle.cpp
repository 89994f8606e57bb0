// After Ericson, "Real-Time Collision Detection", 2005, sections 5.1 and 5.5.
#include "cleave/geometry/sphere_triangle.hpp"

#include <algorithm>
#include <cmath>

namespace cleave {
namespace {

constexpr double kNeverTouches = std::numeric_limits<double>::infinity();

double squared_length(glm::dvec3 vector) { return glm::dot(vector, vector); }

// Whether the point is outside the edge that starts at the corner, seen along the normal.
bool beyond_edge(const Triangle& triangle, int corner, glm::dvec3 normal, glm::dvec3 point) {
    const glm::dvec3 from(triangle[corner]);
    return glm::dot(normal, glm::cross(glm::dvec3(triangle[(corner + 1) % 3]) - from, point - from)) <= 0;
}

// When a point that starts at `offset` from a centre comes within the radius of it.
double time_to_reach(glm::dvec3 offset, glm::dvec3 velocity, double radius) {
    const double speed_squared = squared_length(velocity);
    if (speed_squared == 0) return kNeverTouches;
    const double closest = -glm::dot(offset, velocity) / speed_squared;
    // From the gap at the closest pass, which unlike the usual discriminant does not cancel on a long flight.
    const double spare = radius * radius - squared_length(offset + velocity * closest);
    if (closest < 0 || spare < 0) return kNeverTouches;
    return std::max(0.0, closest - std::sqrt(spare / speed_squared));
}

// When a sphere that starts clear of the triangle meets an edge or a corner.
double time_to_rim(glm::dvec3 origin, glm::dvec3 direction, double radius, const Triangle& triangle) {
    double first = kNeverTouches;
    for (int corner = 0; corner < 3; ++corner) {
        const glm::dvec3 offset = origin - glm::dvec3(triangle[corner]);
        first = std::min(first, time_to_reach(offset, direction, radius));

        const glm::dvec3 edge = glm::dvec3(triangle[(corner + 1) % 3]) - glm::dvec3(triangle[corner]);
        const glm::dvec3 per_edge = edge / squared_length(edge);
        const double start = glm::dot(offset, per_edge);
        const double pace = glm::dot(direction, per_edge);
        const double time = time_to_reach(offset - edge * start, direction - edge * pace, radius);
        const double along = start + pace * time;
        if (along >= 0 && along <= 1) first = std::min(first, time);
    }
    return first;
}

double time_to_touch(const Ray& ray, float radius, const Triangle& triangle) {
    const glm::dvec3 origin(ray.origin);
    const glm::dvec3 direction(ray.direction);
    const glm::dvec3 normal = area_normal(triangle);
    const double height = glm::dot(normal, origin - glm::dvec3(triangle[0]));
    const double clearance = std::abs(height) - radius * glm::length(normal);
    if (clearance <= 0) {
        return touches({ray.origin, radius}, triangle) ? 0 : time_to_rim(origin, direction, radius, triangle);
    }

    const double descent = glm::dot(normal, direction) * (height > 0 ? -1 : 1);
    if (descent <= 0) return kNeverTouches;
    const double landing = clearance / descent;
    if (static_cast<float>(landing) > ray.max_distance) return kNeverTouches;
    for (int corner = 0; corner < 3; ++corner) {
        if (beyond_edge(triangle, corner, normal, origin + direction * landing))
            return std::max(landing, time_to_rim(origin, direction, radius, triangle));
    }
    return landing;
}

}  // namespace

glm::dvec3 closest_point(const Triangle& triangle, glm::dvec3 point) {
    const glm::dvec3 normal = area_normal(triangle);
    std::optional<glm::dvec3> on_rim;
    for (int corner = 0; corner < 3; ++corner) {
        if (!beyond_edge(triangle, corner, normal, point)) continue;
        const glm::dvec3 from(triangle[corner]);
        const glm::dvec3 edge = glm::dvec3(triangle[(corner + 1) % 3]) - from;
        const double along = glm::dot(point - from, edge);
        const glm::dvec3 foot = along <= 0 ? from : from + edge * std::min(1.0, along / squared_length(edge));
        if (!on_rim || squared_length(foot - point) < squared_length(*on_rim - point)) on_rim = foot;
    }
    if (on_rim) return *on_rim;
    return point - normal * (glm::dot(normal, point - glm::dvec3(triangle[0])) / squared_length(normal));
}

bool touches(const Sphere& sphere, const Triangle& triangle) {
    if (sphere.radius < 0) return false;
    const glm::dvec3 center(sphere.center);
    const double reach = static_cast<double>(sphere.radius) * sphere.radius;
    return squared_length(glm::dvec3(triangle[0]) - center) <= reach ||
           squared_length(closest_point(triangle, center) - center) <= reach;
}

std::optional<Touch> sweep(const Ray& ray, float radius, const Triangle& triangle) {
    const double time = time_to_touch(ray, radius, triangle);
    if (time == kNeverTouches || !(static_cast<float>(time) <= ray.max_distance)) return std::nullopt;
    return Touch{static_cast<float>(time),
                 closest_point(triangle, glm::dvec3(ray.origin) + glm::dvec3(ray.direction) * time)};
}

}  // namespace cleave
