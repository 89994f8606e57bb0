#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cleave/octree/octree.hpp"
#include "cleave/query/hit.hpp"

namespace cleave {

struct PackedOctree;

// An octree packed for queries. It copies what it needs from the mesh and the tree, and its own copies share that data.
// Queries are thread-safe and allocate nothing. Both sides of a triangle count. For a model that has moved, see
// Placement.
class OctreeQueries {
public:
    // An empty tree or mesh is never hit. Throws Error for a mesh that build_octree() would refuse, or that cannot be
    // the tree's: one with another number of triangles, or with a triangle outside the root.
    OctreeQueries(const Mesh& mesh, const Octree& tree, Progress* progress = nullptr);
    OctreeQueries(const MeshView& mesh, const Octree& tree, Progress* progress = nullptr);

    // Watertight: no ray slips between triangles that share an edge or a corner. The exception, here and below, is a
    // tree built with Straddle::vertex, which can miss triangles.
    RayResult nearest_hit(const Ray& ray, QueryObserver* observer = nullptr) const;
    // Stops at the first hit that it finds, which is enough for a line of sight.
    AnyHitResult any_hit(const Ray& ray, QueryObserver* observer = nullptr) const;

    // These give each ray the result of the calls above. They work on the calling thread, and throw Error unless there
    // are as many results as rays.
    void nearest_hits(std::span<const Ray> rays, std::span<RayResult> results) const;
    void any_hits(std::span<const Ray> rays, std::span<AnyHitResult> results) const;

    // Sweeps a sphere along the ray. The distance is how far its centre travels, which is 0 if it touches from the
    // start.
    RayResult first_touch(const Ray& ray, float radius, QueryObserver* observer = nullptr) const;

    // Replaces `touched` with every triangle that the sphere touches, each once, ascending. It is also the query's
    // scratch space: reuse it, and nothing is allocated once it has grown.
    Visits touching(const Sphere& sphere, std::vector<TriangleId>& touched, QueryObserver* observer = nullptr) const;

    // The point of the mesh that is closest to `point`, and its distance.
    RayResult closest_point(glm::vec3 point, QueryObserver* observer = nullptr) const;

private:
    std::shared_ptr<const PackedOctree> packed_;
};

}  // namespace cleave
