// The traversals behind BvhQueries.
#pragma once

#include <span>
#include <vector>

#include "cleave/bvh/query/packed.hpp"
#include "cleave/query/hit.hpp"
#include "cleave/simd/dispatch.hpp"

namespace cleave {

CLEAVE_KERNEL(RayResult bvh_nearest_hit(const PackedBvh& tree, const Ray& ray, QueryObserver* observer))
CLEAVE_KERNEL(AnyHitResult bvh_any_hit(const PackedBvh& tree, const Ray& ray, QueryObserver* observer))
CLEAVE_KERNEL(void bvh_nearest_hits(const PackedBvh& tree, std::span<const Ray> rays, std::span<RayResult> results))
CLEAVE_KERNEL(void bvh_any_hits(const PackedBvh& tree, std::span<const Ray> rays, std::span<AnyHitResult> results))
CLEAVE_KERNEL(RayResult bvh_first_touch(const PackedBvh& tree, const Ray& ray, float radius, QueryObserver* observer))
// Appends each triangle to `touched` once, in no particular order.
CLEAVE_KERNEL(Visits bvh_touching(const PackedBvh& tree, const Sphere& sphere, std::vector<TriangleId>& touched,
                                  QueryObserver* observer))
CLEAVE_KERNEL(RayResult bvh_closest_point(const PackedBvh& tree, glm::vec3 point, QueryObserver* observer))

}  // namespace cleave
