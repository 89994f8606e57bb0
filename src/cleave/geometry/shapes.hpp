#pragma once

#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace cleave {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

// An axis-aligned box, which includes its boundary. It starts empty.
struct Box {
    glm::vec3 min{kInfinity};
    glm::vec3 max{-kInfinity};

    bool empty() const { return min.x > max.x; }
    glm::vec3 center() const { return (min + max) * 0.5F; }
    glm::vec3 size() const { return max - min; }
    double diagonal() const { return glm::length(glm::dvec3(size())); }

    void include(glm::vec3 point) { include(Box{point, point}); }
    void include(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool operator==(const Box&) const = default;
};

// The front is where distance() is positive. The normal has unit length.
struct Plane {
    glm::vec3 normal{0};
    float offset = 0;

    float distance(glm::vec3 point) const { return glm::dot(normal, point) + offset; }

    bool operator==(const Plane&) const = default;
};

// The direction has unit length. With a finite max_distance, the ray is a segment.
struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};
    float max_distance = kInfinity;

    glm::vec3 at(float distance) const { return origin + direction * distance; }
};

struct Sphere {
    glm::vec3 center;
    float radius;
};

// The planes are left, right, bottom, top, near and far, and each faces inward.
struct Frustum {
    std::array<Plane, 6> planes;

    // The matrix maps into OpenGL's clip space.
    static Frustum from_matrix(const glm::mat4& view_projection);
};

}  // namespace cleave
