#pragma once

#include "cleave/query/brute_force.hpp"
#include "trees/queries.hpp"

namespace cleave {

// Answers queries by testing every triangle. It never calls an observer. The mesh must outlive this object.
class BruteForceQueries final : public Queries {
public:
    explicit BruteForceQueries(const Mesh& mesh) : all_(mesh) {}

    RayResult nearest_hit(const Ray& ray, QueryObserver* /*observer*/) const override { return all_.nearest_hit(ray); }

    AnyHitResult any_hit(const Ray& ray, QueryObserver* /*observer*/) const override {
        const RayResult nearest = all_.nearest_hit(ray);
        return {nearest.hit.has_value(), nearest.visits};
    }

    RayResult first_touch(const Ray& ray, float radius, QueryObserver* /*observer*/) const override {
        return all_.first_touch(ray, radius);
    }

    Visits touching(const Sphere& sphere, std::vector<TriangleId>& touched,
                    QueryObserver* /*observer*/) const override {
        return all_.touching(sphere, touched);
    }

    RayResult closest_point(glm::vec3 point, QueryObserver* /*observer*/) const override {
        return all_.closest_point(point);
    }

private:
    BruteForce all_;
};

}  // namespace cleave
