// The choice among hits, which the tree and brute force share so that they agree to the bit.
#pragma once

#include <optional>

#include "cleave/geometry/ray_triangle.hpp"
#include "cleave/geometry/sphere_triangle.hpp"
#include "cleave/octree/queries.hpp"

namespace cleave {

// Keeps the nearest hit that it is offered; of equals, that of the lowest id.
class NearestHit {
public:
    explicit NearestHit(const Ray& ray) : ray_(ray) {}

    // No farther hit will be kept.
    float limit() const { return ray_.max_distance; }
    const std::optional<Hit>& hit() const { return hit_; }

    void offer_ray(const RaySpace& space, TriangleId id, const Triangle& corners) {
        const std::optional<Crossing> found = crossing(space, corners);
        if (!found || !improves(id, found->distance)) return;
        const glm::dvec3 point = glm::dvec3(corners[0]) * found->weights.x + glm::dvec3(corners[1]) * found->weights.y +
                                 glm::dvec3(corners[2]) * found->weights.z;
        keep({id, found->distance, point});
    }

    void offer_sphere(float radius, TriangleId id, const Triangle& corners) {
        const std::optional<Touch> found = sweep(ray_, radius, corners);
        if (found && improves(id, found->distance)) keep({id, found->distance, found->point});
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
