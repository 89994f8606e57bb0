#include "trees/queries.hpp"

#include "cleave/query/many_rays.hpp"

namespace cleave {

void Queries::nearest_hits(std::span<const Ray> rays, std::span<RayResult> results) const {
    answer_each(rays, results, [&](const Ray& ray) { return nearest_hit(ray, nullptr); });
}

void Queries::any_hits(std::span<const Ray> rays, std::span<AnyHitResult> results) const {
    answer_each(rays, results, [&](const Ray& ray) { return any_hit(ray, nullptr); });
}

}  // namespace cleave
