#pragma once

#include <memory>
#include <span>
#include <vector>

#include "cleave/bvh/bvh.hpp"
#include "cleave/query/hit.hpp"

namespace cleave {

struct PackedBvh;

// A BVH packed for queries, with up to eight children in each node. It copies what it needs from the mesh and the tree,
// and its own copies share that data. Queries are thread-safe, and a single one allocates nothing. Both sides of a
// triangle count. For a model that has moved, see Placement.
//
// Packing skips some levels of the binary tree. So a query enters only some of its inner nodes, and on entering one it
// tests the boxes of up to eight descendants. It starts in the root, whose own box it does not test.
class BvhQueries {
public:
    // An empty tree or mesh is never hit. Throws Error for a mesh that build_bvh() would refuse, or that cannot be the
    // tree's: one with another number of triangles, or with a triangle outside its leaf.
    BvhQueries(const MeshView& mesh, const Bvh& tree, Progress* progress = nullptr);

    // Watertight: no ray slips between triangles that share an edge or a corner.
    RayResult nearest_hit(const Ray& ray, QueryObserver* observer = nullptr) const;
    // Stops at the first hit that it finds, which is enough for a line of sight.
    AnyHitResult any_hit(const Ray& ray, QueryObserver* observer = nullptr) const;

    // These give each ray the result of the calls above, and are faster from a few dozen rays up, since they overlap
    // the rays' steps. They work on the calling thread, allocate about 200 kB, and throw Error unless there are as many
    // results as rays.
    void nearest_hits(std::span<const Ray> rays, std::span<RayResult> results) const;
    void any_hits(std::span<const Ray> rays, std::span<AnyHitResult> results) const;

    // Sweeps a sphere along the ray. The distance is how far its centre travels, which is 0 if it touches from the
    // start.
    RayResult first_touch(const Ray& ray, float radius, QueryObserver* observer = nullptr) const;

    // Replaces `touched` with every triangle that the sphere touches, each once, ascending. Reuse it, and nothing is
    // allocated once it has grown.
    Visits touching(const Sphere& sphere, std::vector<TriangleId>& touched, QueryObserver* observer = nullptr) const;

    // The point of the mesh that is closest to `point`, and its distance.
    RayResult closest_point(glm::vec3 point, QueryObserver* observer = nullptr) const;

private:
    std::shared_ptr<const PackedBvh> packed_;
};

}  // namespace cleave
