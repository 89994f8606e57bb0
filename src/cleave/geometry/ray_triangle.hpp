// Woop, Benthin and Wald, "Watertight ray/triangle intersection", 2013.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

#include "cleave/geometry/triangle.hpp"
#include "cleave/simd/compiler.hpp"

namespace cleave {

// The sheared space in which a ray runs from the origin along z. A vertex is transformed to the same floats whichever
// triangle it is taken from, and the signs of the edge functions are exact, so no ray slips between neighbours.
struct RaySpace {
    std::size_t x_axis, y_axis, z_axis;  // which of the model's axes each is
    glm::vec3 origin;                    // in that order
    float shear_x, shear_y;
    float direction_z;  // the direction's z, which is its largest component

    CLEAVE_ALWAYS_INLINE explicit RaySpace(const Ray& ray) {
        const float x = std::abs(ray.direction.x);
        const float y = std::abs(ray.direction.y);
        const auto x_or_y = static_cast<std::size_t>(y > x);
        z_axis = x_or_y + static_cast<std::size_t>(std::abs(ray.direction.z) > std::max(x, y)) * (2 - x_or_y);
        static constexpr std::uint8_t kCycle[] = {1, 2, 0, 1};
        x_axis = kCycle[z_axis];
        y_axis = kCycle[z_axis + 1];
        origin = permuted(ray.origin);
        const glm::vec3 direction = permuted(ray.direction);
        direction_z = direction.z;
        shear_x = direction.x / direction_z;
        shear_y = direction.y / direction_z;
    }

    // Permutes the axes.
    glm::vec3 permuted(const glm::vec3& point) const {
        return {at(point, x_axis), at(point, y_axis), at(point, z_axis)};
    }
    Triangle permuted(const Triangle& triangle) const {
        return {permuted(triangle[0]), permuted(triangle[1]), permuted(triangle[2])};
    }

    // Moves and shears a point whose axes have been permuted.
    template <class Real>
    glm::vec<3, Real> sheared(glm::vec3 point) const {
        const auto offset = glm::vec<3, Real>(point) - glm::vec<3, Real>(origin);
        return {offset.x - shear_x * offset.z, offset.y - shear_y * offset.z, offset.z};
    }

private:
    // GLM's own indexing branches.
    static float at(const glm::vec3& point, std::size_t axis) {
        float coordinate = 0;
        std::memcpy(&coordinate, reinterpret_cast<const char*>(&point) + axis * sizeof coordinate, sizeof coordinate);
        return coordinate;
    }
};

struct Crossing {
    float distance;
    glm::dvec3 weights;  // barycentric coordinates
};

// A triangle in a RaySpace, with its three edge functions. Its corners were transformed in floats or in doubles.
class ShearedTriangle {
public:
    ShearedTriangle(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c)
        : edges_(edge(b, c), edge(c, a), edge(a, b)), depths_(a.z, b.z, c.z), sum_(edges_.x + edges_.y + edges_.z) {}

    bool crossed() const {
        const auto [u, v, w] = std::array{edges_.x, edges_.y, edges_.z};
        return !(std::min(u, std::min(v, w)) < 0 && std::max(u, std::max(v, w)) > 0) && sum_ != 0;
    }
    // The margin is in barycentric coordinates.
    bool crossed_within(double margin) const {
        return sum_ != 0 && glm::all(glm::greaterThanEqual(edges_ / sum_, glm::dvec3(-margin)));
    }

    // Whether the triangle is more than `times` as large as its distance along the ray, ahead or behind. It compares
    // roughly, by the corners' depths along the ray and the area across it.
    bool larger_than_distance(const RaySpace& space, double times) const {
        const double scale = distance_scale(space);
        const double scaled = times * scaled_distance();
        return (glm::dot(depths_, depths_) + std::abs(sum_)) * (scale * scale) > scaled * scaled;
    }

    std::optional<Crossing> crossing_ahead(const RaySpace& space) const {
        if (!(scaled_distance() * distance_scale(space) >= 0)) return std::nullopt;
        return Crossing{static_cast<float>(std::abs(scaled_distance() / distance_scale(space))), edges_ / sum_};
    }

private:
    // The distance is the first of these over the second. No test divides them, since its branch would wait for that.
    double scaled_distance() const { return glm::dot(edges_, depths_); }
    double distance_scale(const RaySpace& space) const { return sum_ * space.direction_z; }

    // Products of floats are exact in doubles, at any scale.
    static double edge(glm::dvec3 from, glm::dvec3 to) { return from.x * to.y - from.y * to.x; }

    glm::dvec3 edges_;
    glm::dvec3 depths_;
    double sum_;
};

// Measures again a hit on a permuted triangle that was found in floats. Few hits need this, so it is kept out of the
// queries' inner loop.
CLEAVE_NOINLINE inline std::optional<Crossing> crossing_in_doubles(const RaySpace& space, const Triangle& triangle) {
    const ShearedTriangle precise(space.sheared<double>(triangle[0]), space.sheared<double>(triangle[1]),
                                  space.sheared<double>(triangle[2]));
    // Near a shared edge, floats may have chosen the neighbour of the triangle that the line truly crosses. Its plane
    // still gives the better distance.
    constexpr double kEdgeRounding = 2 * std::numeric_limits<float>::epsilon();
    if (precise.crossed_within(kEdgeRounding)) return precise.crossing_ahead(space);
    // The line grazes the plane and meets it well outside the triangle, so the answer in floats must stand.
    return ShearedTriangle(space.sheared<float>(triangle[0]), space.sheared<float>(triangle[1]),
                           space.sheared<float>(triangle[2]))
        .crossing_ahead(space);
}

// As crossing() below, for a triangle that RaySpace::permuted() has been applied to.
CLEAVE_ALWAYS_INLINE inline std::optional<Crossing> crossing_of_permuted(const RaySpace& space,
                                                                         const Triangle& triangle) {
    const ShearedTriangle sheared(space.sheared<float>(triangle[0]), space.sheared<float>(triangle[1]),
                                  space.sheared<float>(triangle[2]));
    if (!sheared.crossed()) return std::nullopt;

    // Floats decide whether the line crosses, which keeps the test watertight. But they round each corner in proportion
    // to its offset from the origin: on a floor 200,000 wide, a hit one unit away would be off by hundredths. So a hit
    // on a triangle that is this many times larger than the hit's distance is measured again in doubles.
    constexpr double kMaxSizePerDistance = 1024;
    // The copy lets the caller keep its own corners in registers.
    if (sheared.larger_than_distance(space, kMaxSizePerDistance)) return crossing_in_doubles(space, Triangle(triangle));
    return sheared.crossing_ahead(space);
}

// Where the ray crosses the triangle, from either side, edges included.
CLEAVE_ALWAYS_INLINE inline std::optional<Crossing> crossing(const RaySpace& space, const Triangle& triangle) {
    return crossing_of_permuted(space, space.permuted(triangle));
}

}  // namespace cleave
