#include "cleave/octree/queries.hpp"

#include <algorithm>

#include "cleave/octree/query_kernels.hpp"

namespace cleave {

OctreeQueries::OctreeQueries(const Mesh& mesh, const Octree& tree, Progress* progress) {
    Progress unwatched;
    packed_ = std::make_shared<PackedOctree>(pack_octree(mesh, tree, progress != nullptr ? *progress : unwatched));
}

RayResult OctreeQueries::nearest_hit(const Ray& ray, QueryObserver* observer) const {
    return CLEAVE_DISPATCH(trace_ray)(*packed_, ray, observer);
}

RayResult OctreeQueries::first_touch(const Ray& ray, float radius, QueryObserver* observer) const {
    if (radius <= 0) return nearest_hit(ray, observer);
    return CLEAVE_DISPATCH(fly_sphere)(*packed_, ray, radius, observer);
}

Visits OctreeQueries::touching(const Sphere& sphere, std::vector<TriangleId>& touched, QueryObserver* observer) const {
    touched.clear();
    const Visits visits = CLEAVE_DISPATCH(collect_touched)(*packed_, sphere, touched, observer);
    std::sort(touched.begin(), touched.end());
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    return visits;
}

}  // namespace cleave
