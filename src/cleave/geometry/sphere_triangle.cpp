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

// The time at which a point that starts at `offset` from a centre comes within the radius of it.
double time_to_reach(glm::dvec3 offset, glm::dvec3 velocity, double radius) {
    const double speed_squared = squared_length(velocity);
    if (speed_squared == 0) return kNeverTouches;
    const double closest = -glm::dot(offset, velocity) / speed_squared;
    // This uses the distance at the closest approach. The usual discriminant would cancel on a long sweep.
    const double half_chord_squared = radius * radius - squared_length(offset + velocity * closest);
    if (closest < 0 || half_chord_squared < 0) return kNeverTouches;
    return std::max(0.0, closest - std::sqrt(half_chord_squared / speed_squared));
}

// The time at which a sphere that starts clear of the triangle meets an edge or a corner.
double time_to_boundary(glm::dvec3 origin, glm::dvec3 direction, double radius, const Triangle& triangle) {
    double first = kNeverTouches;
    for (int corner = 0; corner < 3; ++corner) {
        const glm::dvec3 offset = origin - glm::dvec3(triangle[corner]);
        first = std::min(first, time_to_reach(offset, direction, radius));

        const glm::dvec3 edge = glm::dvec3(triangle[(corner + 1) % 3]) - glm::dvec3(triangle[corner]);
        const glm::dvec3 per_edge = edge / squared_length(edge);
        const double start = glm::dot(offset, per_edge);
        const double rate = glm::dot(direction, per_edge);
        const double time = time_to_reach(offset - edge * start, direction - edge * rate, radius);
        const double along = start + rate * time;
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
        return touches({ray.origin, radius}, triangle) ? 0 : time_to_boundary(origin, direction, radius, triangle);
    }

    const double approach_speed = glm::dot(normal, direction) * (height > 0 ? -1 : 1);
    if (approach_speed <= 0) return kNeverTouches;
    const double time_to_plane = clearance / approach_speed;
    if (static_cast<float>(time_to_plane) > ray.max_distance) return kNeverTouches;
    for (int corner = 0; corner < 3; ++corner) {
        if (beyond_edge(triangle, corner, normal, origin + direction * time_to_plane))
            return std::max(time_to_plane, time_to_boundary(origin, direction, radius, triangle));
    }
    return time_to_plane;
}

}  // namespace

glm::dvec3 closest_point(const Triangle& triangle, glm::dvec3 point) {
    const glm::dvec3 normal = area_normal(triangle);
    std::optional<glm::dvec3> on_boundary;
    for (int corner = 0; corner < 3; ++corner) {
        if (!beyond_edge(triangle, corner, normal, point)) continue;
        const glm::dvec3 from(triangle[corner]);
        const glm::dvec3 edge = glm::dvec3(triangle[(corner + 1) % 3]) - from;
        const double along = glm::dot(point - from, edge);
        const glm::dvec3 foot = along <= 0 ? from : from + edge * std::min(1.0, along / squared_length(edge));
        if (!on_boundary || squared_length(foot - point) < squared_length(*on_boundary - point)) on_boundary = foot;
    }
    if (on_boundary) return *on_boundary;
    return point - normal * (glm::dot(normal, point - glm::dvec3(triangle[0])) / squared_length(normal));
}

bool touches(const Sphere& sphere, const Triangle& triangle) {
    if (sphere.radius < 0) return false;
    const glm::dvec3 center(sphere.center);
    const double radius_squared = static_cast<double>(sphere.radius) * sphere.radius;
    return squared_length(glm::dvec3(triangle[0]) - center) <= radius_squared ||
           squared_length(closest_point(triangle, center) - center) <= radius_squared;
}

std::optional<Touch> sweep(const Ray& ray, float radius, const Triangle& triangle) {
    const double time = time_to_touch(ray, radius, triangle);
    if (time == kNeverTouches || !(static_cast<float>(time) <= ray.max_distance)) return std::nullopt;
    return Touch{static_cast<float>(time),
                 closest_point(triangle, glm::dvec3(ray.origin) + glm::dvec3(ray.direction) * time)};
}

}  // namespace cleave
