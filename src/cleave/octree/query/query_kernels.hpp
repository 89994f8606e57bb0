// The traversals behind OctreeQueries.
#pragma once

#include "cleave/octree/queries.hpp"
#include "cleave/octree/query/packed.hpp"
#include "cleave/simd/dispatch.hpp"

namespace cleave {

CLEAVE_KERNEL(RayResult trace_ray(const PackedOctree& tree, const Ray& ray, QueryObserver* observer))
CLEAVE_KERNEL(AnyHitResult find_any_hit(const PackedOctree& tree, const Ray& ray, QueryObserver* observer))
CLEAVE_KERNEL(RayResult sweep_sphere(const PackedOctree& tree, const Ray& ray, float radius, QueryObserver* observer))
// Fills `touched`, which must be empty, with each triangle once, in no particular order.
CLEAVE_KERNEL(Visits collect_touched(const PackedOctree& tree, const Sphere& sphere, std::vector<TriangleId>& touched,
                                     QueryObserver* observer))
CLEAVE_KERNEL(RayResult find_closest_point(const PackedOctree& tree, glm::vec3 point, QueryObserver* observer))

}  // namespace cleave
