#include "cleave/bvh/query/query_kernels.hpp"
#include "cleave/bvh/query/ray_stream.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"

void bvh_nearest_hits(const PackedBvh& tree, std::span<const Ray> rays, std::span<RayResult> results) {
    RayStream<BvhRayProbe<Search::nearest>>(tree, rays, results).run();
}

void bvh_any_hits(const PackedBvh& tree, std::span<const Ray> rays, std::span<AnyHitResult> results) {
    RayStream<BvhRayProbe<Search::any>>(tree, rays, results).run();
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
