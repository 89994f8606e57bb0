#pragma once

#include <utility>

#include "trees/queries.hpp"

namespace cleave {

// Passes each query on to one of the library's packed trees, such as OctreeQueries.
template <class Packed>
class LibraryQueries final : public Queries {
public:
    explicit LibraryQueries(Packed packed) : packed_(std::move(packed)) {}

    RayResult nearest_hit(const Ray& ray, QueryObserver* observer) const override {
        return packed_.nearest_hit(ray, observer);
    }
    AnyHitResult any_hit(const Ray& ray, QueryObserver* observer) const override {
        return packed_.any_hit(ray, observer);
    }
    void nearest_hits(std::span<const Ray> rays, std::span<RayResult> results) const override {
        packed_.nearest_hits(rays, results);
    }
    void any_hits(std::span<const Ray> rays, std::span<AnyHitResult> results) const override {
        packed_.any_hits(rays, results);
    }
    RayResult first_touch(const Ray& ray, float radius, QueryObserver* observer) const override {
        return packed_.first_touch(ray, radius, observer);
    }
    Visits touching(const Sphere& sphere, std::vector<TriangleId>& touched, QueryObserver* observer) const override {
        return packed_.touching(sphere, touched, observer);
    }
    RayResult closest_point(glm::vec3 point, QueryObserver* observer) const override {
        return packed_.closest_point(point, observer);
    }

private:
    Packed packed_;
};

}  // namespace cleave
