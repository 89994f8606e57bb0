#include "cleave/octree/queries.hpp"

#include <algorithm>

#include "cleave/mesh/contiguous_mesh.hpp"
#include "cleave/octree/mesh_of_tree.hpp"
#include "cleave/octree/query/query_kernels.hpp"
#include "cleave/query/many_rays.hpp"

namespace cleave {

OctreeQueries::OctreeQueries(const MeshView& mesh, const Octree& tree, Progress* progress) {
    Progress packing(progress, 0, 1);
    if (tree.nodes.empty() || mesh.triangle_count() == 0) {
        // The traversal needs a root, so it gets one that holds nothing.
        packed_ = std::make_shared<PackedOctree>(pack_octree({}, build_octree({}), packing));
        return;
    }
    check_mesh_of_tree(mesh, tree);
    packed_ = std::make_shared<PackedOctree>(pack_octree(ContiguousMesh(mesh).spans(), tree, packing));
}

OctreeQueries::OctreeQueries(const Mesh& mesh, const Octree& tree, Progress* progress)
    : OctreeQueries(MeshView(mesh), tree, progress) {}

RayResult OctreeQueries::nearest_hit(const Ray& ray, QueryObserver* observer) const {
    return CLEAVE_DISPATCH(trace_ray)(*packed_, ray, observer);
}

AnyHitResult OctreeQueries::any_hit(const Ray& ray, QueryObserver* observer) const {
    return CLEAVE_DISPATCH(find_any_hit)(*packed_, ray, observer);
}

void OctreeQueries::nearest_hits(std::span<const Ray> rays, std::span<RayResult> results) const {
    answer_each(rays, results, [&](const Ray& ray) { return nearest_hit(ray); });
}

void OctreeQueries::any_hits(std::span<const Ray> rays, std::span<AnyHitResult> results) const {
    answer_each(rays, results, [&](const Ray& ray) { return any_hit(ray); });
}

RayResult OctreeQueries::first_touch(const Ray& ray, float radius, QueryObserver* observer) const {
    if (radius <= 0) return nearest_hit(ray, observer);
    return CLEAVE_DISPATCH(sweep_sphere)(*packed_, ray, radius, observer);
}

Visits OctreeQueries::touching(const Sphere& sphere, std::vector<TriangleId>& touched, QueryObserver* observer) const {
    touched.clear();
    const Visits visits = CLEAVE_DISPATCH(collect_touched)(*packed_, sphere, touched, observer);
    std::sort(touched.begin(), touched.end());
    return visits;
}

RayResult OctreeQueries::closest_point(glm::vec3 point, QueryObserver* observer) const {
    return CLEAVE_DISPATCH(find_closest_point)(*packed_, point, observer);
}

}  // namespace cleave
