#include "cleave/bvh/queries.hpp"

#include <algorithm>

#include "cleave/bvh/query/query_kernels.hpp"
#include "cleave/mesh/check.hpp"
#include "cleave/mesh/contiguous_mesh.hpp"
#include "cleave/query/many_rays.hpp"

namespace cleave {

BvhQueries::BvhQueries(const MeshView& mesh, const Bvh& tree, Progress* progress) {
    if (tree.nodes.empty() || mesh.triangle_count() == 0) {
        packed_ = std::make_shared<PackedBvh>();
        return;
    }
    if (mesh.triangle_count() != tree.references.size()) {
        throw Error(message_of("the mesh is not the BVH's: it has ", mesh.triangle_count(),
                               " triangles, and the tree was built from ", tree.references.size()));
    }
    check_mesh(mesh);
    Progress packing(progress, 0, 1);
    packed_ = std::make_shared<PackedBvh>(pack_bvh(ContiguousMesh(mesh).spans(), tree, packing));
}

RayResult BvhQueries::nearest_hit(const Ray& ray, QueryObserver* observer) const {
    return CLEAVE_DISPATCH(bvh_nearest_hit)(*packed_, ray, observer);
}

AnyHitResult BvhQueries::any_hit(const Ray& ray, QueryObserver* observer) const {
    return CLEAVE_DISPATCH(bvh_any_hit)(*packed_, ray, observer);
}

void BvhQueries::nearest_hits(std::span<const Ray> rays, std::span<RayResult> results) const {
    check_result_count(rays.size(), results.size());
    CLEAVE_DISPATCH(bvh_nearest_hits)(*packed_, rays, results);
}

void BvhQueries::any_hits(std::span<const Ray> rays, std::span<AnyHitResult> results) const {
    check_result_count(rays.size(), results.size());
    CLEAVE_DISPATCH(bvh_any_hits)(*packed_, rays, results);
}

RayResult BvhQueries::first_touch(const Ray& ray, float radius, QueryObserver* observer) const {
    if (radius <= 0) return nearest_hit(ray, observer);
    return CLEAVE_DISPATCH(bvh_first_touch)(*packed_, ray, radius, observer);
}

Visits BvhQueries::touching(const Sphere& sphere, std::vector<TriangleId>& touched, QueryObserver* observer) const {
    touched.clear();
    const Visits visits = CLEAVE_DISPATCH(bvh_touching)(*packed_, sphere, touched, observer);
    std::sort(touched.begin(), touched.end());
    return visits;
}

RayResult BvhQueries::closest_point(glm::vec3 point, QueryObserver* observer) const {
    return CLEAVE_DISPATCH(bvh_closest_point)(*packed_, point, observer);
}

}  // namespace cleave
