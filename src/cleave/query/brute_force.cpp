#include "cleave/query/brute_force.hpp"

#include "cleave/mesh/surface.hpp"
#include "cleave/query/nearest.hpp"

namespace cleave {

RayResult BruteForce::nearest_hit(const Ray& ray) const {
    const Surface surface(*mesh_);
    const RaySpace space(ray);
    NearestHit nearest(ray);
    for (TriangleId id = 0; id < surface.size(); ++id) nearest.offer_ray(space, id, surface.corners(id));
    return {nearest.hit(), {0, surface.size()}};
}

RayResult BruteForce::first_touch(const Ray& ray, float radius) const {
    if (radius <= 0) return nearest_hit(ray);
    const Surface surface(*mesh_);
    NearestHit nearest(ray);
    for (TriangleId id = 0; id < surface.size(); ++id) nearest.offer_sphere(radius, id, surface.corners(id));
    return {nearest.hit(), {0, surface.size()}};
}

Visits BruteForce::touching(const Sphere& sphere, std::vector<TriangleId>& touched) const {
    const Surface surface(*mesh_);
    touched.clear();
    for (TriangleId id = 0; id < surface.size(); ++id) {
        if (touches(sphere, surface.corners(id))) touched.push_back(id);
    }
    return {0, surface.size()};
}

RayResult BruteForce::closest_point(glm::vec3 point) const {
    const Surface surface(*mesh_);
    NearestHit nearest(Ray{point});
    for (TriangleId id = 0; id < surface.size(); ++id) nearest.offer_closest_point(id, surface.corners(id));
    return {nearest.hit(), {0, surface.size()}};
}

}  // namespace cleave
