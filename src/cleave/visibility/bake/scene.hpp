// Casts a bake's rays, and turns them into lines of sight.
#pragma once

#include "cleave/support/random.hpp"
#include "cleave/visibility/bake/sight_kernel.hpp"
#include "cleave/visibility/visibility.hpp"

namespace cleave {

// One task casts this many rays. It is fixed, so that the rays do not depend on the number of threads.
inline constexpr std::uint32_t kRaysPerTask = 2048;

// A stretch of a ray, by distance from its origin.
struct RayInterval {
    float enter = 0;
    float leave = 0;
};

// An eye anywhere on the free stretch sees one triangle behind it and one ahead. Either may be kNoTriangle.
struct SightLine {
    glm::vec3 origin;
    glm::vec3 direction;
    RayInterval free;  // within the cells' bounds
    float distance;    // to the triangle ahead
    std::array<TriangleId, 2> ends;

    glm::vec3 at(float along) const { return origin + direction * along; }
};

// Rays that wait to be cast, each with the triangle that it starts on, or kNoTriangle.
struct RayBatch {
    std::vector<Ray> rays;
    std::vector<TriangleId> starts;

    void add(glm::vec3 origin, glm::vec3 direction, TriangleId start) {
        rays.push_back({origin, direction});
        starts.push_back(start);
    }
};

// How a stretch lies to a plane across one axis. The plane is thick: a stretch that ends on a wall must not count as
// reaching the cell behind that wall, however it was rounded.
struct PlaneCrossing {
    bool backward;  // the ray comes from the upper side
    bool reaches_near;
    bool reaches_far;
    RayInterval near_part;
    RayInterval far_part;

    PlaneCrossing(RayInterval stretch, float origin, float inverse_direction, float plane, float thickness)
        : backward(inverse_direction < 0) {
        const float distance = (plane - origin) * inverse_direction;
        const float slack = thickness * std::abs(inverse_direction);
        reaches_near = stretch.enter < distance - slack;
        reaches_far = stretch.leave > distance + slack;
        near_part = {stretch.enter, std::min(stretch.leave, distance)};
        far_part = {std::max(stretch.enter, distance), stretch.leave};
    }
};

// The reciprocal of a component of a unit direction, kept finite.
inline float safe_inverse(float component) { return 1 / (component + std::copysign(0x1p-40F, component)); }

// The random numbers of one task. Each step of a bake has its own `stream`.
inline Random task_random(std::uint32_t stream, std::size_t task) {
    return Random(Random(std::uint64_t{stream} << 40 | task).next());
}

class BakeScene {
public:
    // `sets` has its clusters, bounds and settings. It and the mesh must outlive this.
    BakeScene(MeshSpans mesh, const VisibleSets& sets, std::span<const TriangleId> see_through, Progress& progress);

    const VisibleSets& sets() const { return sets_; }
    // For kNoTriangle, this gives the number of clusters.
    std::uint32_t cluster_of(TriangleId id) const { return clusters_[id + 1]; }
    // Lengths below this are lost in rounding.
    float thickness() const { return thickness_; }

    // Adds `count` rays that leave surfaces: half of them evenly by area, and half evenly by cluster, so that small
    // things are found too.
    void add_surface_rays(RayBatch& batch, std::size_t count, Random& random) const;
    // Adds a ray from a point of a triangle toward `aim`, unless the triangle is not drawn on that side. Returns
    // whether it did.
    bool add_aimed_ray(RayBatch& batch, TriangleId triangle, glm::vec3 point, glm::vec3 aim) const;
    glm::vec3 random_point(TriangleId triangle, Random& random) const;
    TriangleId random_triangle(std::uint32_t cluster, Random& random) const;

    // Leaves out the rays that run where no eye can be.
    std::vector<SightLine> cast(const RayBatch& batch) const;

private:
    std::vector<SightHits> trace(const RayBatch& batch) const;
    bool meets_back_face(const SightHits& hits) const { return hits.back.distance < hits.drawn.distance - thickness_; }
    glm::vec3 unit_normal(TriangleId triangle) const;
    glm::vec3 lifted(glm::vec3 point, glm::vec3 normal) const { return point + normal * (thickness_ / 4); }
    void find_exposed_backs(Progress& progress);

    MeshSpans mesh_;
    const VisibleSets& sets_;
    float thickness_;
    PackedBvh occluders_;
    std::vector<std::uint32_t> clusters_;  // of each triangle, after that of kNoTriangle
    std::vector<double> running_area_;
    std::vector<bool> exposed_;  // for each cluster, whether an eye in the open can meet it from behind
};

}  // namespace cleave
