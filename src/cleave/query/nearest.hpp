// The choice among hits, which the tree and brute force share so that they agree to the bit.
#pragma once

#include <optional>

#include "cleave/geometry/ray_triangle.hpp"
#include "cleave/geometry/sphere_triangle.hpp"
#include "cleave/query/hit.hpp"
#include "cleave/simd/compiler.hpp"

namespace cleave {

// Whether a ray wants its nearest hit, or ends at the first that is found.
enum class Search : bool { nearest, any };

// Keeps the nearest hit that it is offered. Of two at the same distance, it keeps the lower triangle id.
class NearestHit {
public:
    // Adding zero turns a limit of -0 into 0, so that the BVH can compare its bits.
    explicit NearestHit(const Ray& ray) : ray_{ray.origin, ray.direction, ray.max_distance + 0.0F} {}

    // No farther hit will be kept.
    float limit() const { return ray_.max_distance; }
    // Once a search for any hit has one, its limit is negative, which ends a traversal.
    float limit_for(Search search) const { return search == Search::any && hit_ ? -1 : limit(); }
    const std::optional<Hit>& hit() const { return hit_; }

    // Left to itself, the compiler makes this a call, which slows rays.
    CLEAVE_ALWAYS_INLINE void offer_ray(const RaySpace& space, TriangleId id, const Triangle& corners) {
        if (const std::optional<Crossing> found = crossing(space, corners))
            offer_crossing(*found, id, [&] { return corners; });
    }

    // Offers what crossing() found. It calls corners_of() for the triangle only if the hit is kept.
    CLEAVE_ALWAYS_INLINE void offer_crossing(const Crossing& found, TriangleId id, const auto& corners_of) {
        if (!improves(id, found.distance)) return;
        const Triangle corners = corners_of();
        const glm::dvec3 point = glm::dvec3(corners[0]) * found.weights.x + glm::dvec3(corners[1]) * found.weights.y +
                                 glm::dvec3(corners[2]) * found.weights.z;
        keep({id, found.distance, point, found.weights});
    }

    // For a search for any hit, on which the point and the weights would be wasted.
    void offer_distance(float distance) {
        if (distance <= limit()) keep({.distance = distance});
    }

    void offer_sphere(float radius, TriangleId id, const Triangle& corners) {
        const std::optional<Touch> found = sweep(ray_, radius, corners);
        if (found && improves(id, found->distance))
            keep({id, found->distance, found->point, barycentric(corners, found->point)});
    }

    // Offers the triangle's point that is closest to the ray's origin.
    void offer_closest_point(TriangleId id, const Triangle& corners) {
        const glm::dvec3 point = closest_point(corners, ray_.origin);
        const auto distance = static_cast<float>(glm::distance(point, glm::dvec3(ray_.origin)));
        if (improves(id, distance)) keep({id, distance, point, barycentric(corners, point)});
    }

private:
    bool improves(TriangleId id, float distance) const {
        return distance < limit() || (distance == limit() && (!hit_ || id < hit_->triangle));
    }

    void keep(const Hit& hit) {
        hit_ = hit;
        ray_.max_distance = hit.distance;
    }

    Ray ray_;  // shortened to the hit
    std::optional<Hit> hit_;
};

}  // namespace cleave
