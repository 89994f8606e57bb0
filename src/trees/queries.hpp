// The query interface of every tree, and of brute force. All implementations give bit-identical answers.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cleave/geometry/shapes.hpp"
#include "cleave/query/hit.hpp"

namespace cleave {

// A query's cost, as the heat map and the ranking of objects count it.
inline std::uint32_t cost_of(Visits visits) { return visits.nodes + visits.triangles; }

// A query costs one virtual call, however many nodes it visits. Threads may share an instance. Triangles are two-sided,
// and a tie in distance goes to the lowest triangle id. An observer may be null.
class Queries {
public:
    virtual ~Queries() = default;

    // Watertight: no ray slips between triangles that share an edge or a corner.
    virtual RayResult nearest_hit(const Ray& ray, QueryObserver* observer) const = 0;
    // Stops at the first hit found, which is enough for a line-of-sight test.
    virtual AnyHitResult any_hit(const Ray& ray, QueryObserver* observer) const = 0;
    // These give each ray the result of the calls above, sooner in some trees. There must be a result for each ray.
    virtual void nearest_hits(std::span<const Ray> rays, std::span<RayResult> results) const;
    virtual void any_hits(std::span<const Ray> rays, std::span<AnyHitResult> results) const;
    // Sweeps a sphere along the ray. The hit's distance is how far the centre travels, or 0 if the sphere starts in
    // contact.
    virtual RayResult first_touch(const Ray& ray, float radius, QueryObserver* observer) const = 0;
    // Replaces the contents of `touched` with the ids of the triangles that the sphere touches, sorted and unique.
    virtual Visits touching(const Sphere& sphere, std::vector<TriangleId>& touched, QueryObserver* observer) const = 0;
    // Finds the closest point on the mesh. The hit's distance is measured from `point`.
    virtual RayResult closest_point(glm::vec3 point, QueryObserver* observer) const = 0;

    // Shorthand for nearest_hit() with no observer and no visit counts.
    std::optional<Hit> hit(const Ray& ray) const { return nearest_hit(ray, nullptr).hit; }
};

}  // namespace cleave
