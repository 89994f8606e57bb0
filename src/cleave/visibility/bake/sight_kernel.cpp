#include "cleave/visibility/bake/sight_kernel.hpp"

#include "cleave/bvh/query/ray_stream.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"
namespace {

template <bool BackFaces>
class SightProbe {
public:
    using Result = SightHits;
    static constexpr ChildOrder kOrder = ChildOrder::nearest_first;

    CLEAVE_ALWAYS_INLINE explicit SightProbe(const Ray& ray)
        : slabs_(ray, rounding_margin(magnitude(ray.origin))), space_(ray), ray_(ray) {}

    float limit() const { return hits_.drawn.distance; }

    CLEAVE_ALWAYS_INLINE Ints misses(const WideNode& node, Ints& distances) const {
        return slabs_.misses(node, limit(), distances);
    }

    CLEAVE_ALWAYS_INLINE void test(const LeafBlock& block, unsigned lanes) {
        test_exactly(block, lanes & candidates(block));
    }

    // This test is watertight. Where the line crosses a triangle then needs only the triangle's plane.
    CLEAVE_ALWAYS_INLINE unsigned candidates(const LeafBlock& block) const { return may_cross(space_, block); }

    CLEAVE_ALWAYS_INLINE void test_exactly(const LeafBlock& block, unsigned lanes) {
        for (; lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            const Triangle corners = block.triangle(lane);
            const glm::dvec3 normal = area_normal(corners);
            const double approach = glm::dot(normal, glm::dvec3(ray_.direction));
            const auto distance =
                static_cast<float>(glm::dot(normal, glm::dvec3(corners[0]) - glm::dvec3(ray_.origin)) / approach);
            FaceHit& nearest = BackFaces || approach < 0 ? hits_.drawn : hits_.back;
            // A triangle with no area gives NaN, which fails this.
            if (distance > 0 && distance < nearest.distance) nearest = {distance, block.id(lane)};
        }
    }

    CLEAVE_ALWAYS_INLINE void write_result(Visits /*visits*/, Result& result) const { result = hits_; }

private:
    Slabs slabs_;
    RaySpace space_;
    Ray ray_;
    SightHits hits_;
};

}  // namespace

void trace_sights(const PackedBvh& tree, bool back_faces, std::span<const Ray> rays, std::span<SightHits> results) {
    if (back_faces) {
        RayStream<SightProbe<true>>(tree, rays, results).run();
    } else {
        RayStream<SightProbe<false>>(tree, rays, results).run();
    }
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
