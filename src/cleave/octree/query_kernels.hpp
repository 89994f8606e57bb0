// The traversals behind OctreeQueries.
#pragma once

#include "cleave/octree/packed.hpp"
#include "cleave/octree/queries.hpp"
#include "cleave/support/simd.hpp"

namespace cleave {

CLEAVE_KERNEL(RayResult trace_ray(const PackedOctree& tree, const Ray& ray, QueryObserver* observer))
CLEAVE_KERNEL(RayResult fly_sphere(const PackedOctree& tree, const Ray& ray, float radius, QueryObserver* observer))
// Appends a triangle once for each cell in which it is found.
CLEAVE_KERNEL(Visits collect_touched(const PackedOctree& tree, const Sphere& sphere, std::vector<TriangleId>& touched,
                                     QueryObserver* observer))

}  // namespace cleave
