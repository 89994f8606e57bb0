// The queries that are answered one at a time. walk_lanes.hpp says what a probe is, and ray_probe.hpp has the ray's.
#include "cleave/bvh/query/query_kernels.hpp"
#include "cleave/bvh/query/ray_probe.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"
namespace {

template <Search Wanted>
CLEAVE_ALWAYS_INLINE inline auto trace_one(const PackedBvh& tree, const Ray& ray, QueryObserver* observer) {
    BvhRayProbe<Wanted> probe(ray);
    const Visits visits = traverse(tree, probe, observer);
    typename BvhRayProbe<Wanted>::Result result;
    probe.write_result(visits, result);
    return result;
}

class SweptSphereProbe : public SweepTest {
public:
    static constexpr ChildOrder kOrder = ChildOrder::by_distance;

    SweptSphereProbe(const PackedBvh& tree, const Ray& ray, float radius)
        : SweepTest(ray, radius, tree.magnitude), slabs_(ray, padded_radius(radius, ray.origin, 0)) {}

    Ints misses(const WideNode& node, Ints& distances) const { return slabs_.misses(node, limit(), distances); }

private:
    Slabs slabs_;
};

// The box test of a query that reaches equally far in all directions from a point.
class PointBoxTest {
public:
    PointBoxTest(const PackedBvh& tree, glm::vec3 point)
        : point_(point), distances_(point, tree.magnitude, padded_radius(0, point, 0)) {}

    Ints misses(const WideNode& node, float limit, Ints& distances) const {
        const auto faces = [&](int axis, unsigned end) { return load(node.bounds + WideNode::faces(axis, end)); };
        const auto gap = [&](int axis) {
            return distance_to_zero(faces(axis, 0) - point_[axis], faces(axis, 1) - point_[axis]);
        };
        const Floats to_box = distances_.of(gap(0), gap(1), gap(2));
        distances = bits_of(to_box);
        // An empty box is infinitely far, which is not beyond an infinite limit.
        return (to_box > limit) | (faces(0, 0) > faces(0, 1));
    }

private:
    glm::vec3 point_;
    BoxDistances distances_;
};

class SphereProbe : public OverlapTest {
public:
    static constexpr ChildOrder kOrder = ChildOrder::any;

    SphereProbe(const PackedBvh& tree, const Sphere& sphere, std::vector<TriangleId>& touched)
        : OverlapTest(sphere, tree.magnitude, touched), boxes_(tree, sphere.center), radius_(sphere.radius + 0.0F) {}

    float limit() const { return radius_; }
    Ints misses(const WideNode& node, Ints& distances) const { return boxes_.misses(node, radius_, distances); }

private:
    PointBoxTest boxes_;
    float radius_;  // adding zero has turned -0 into 0
};

class ClosestPointProbe : public ClosestPointTest {
public:
    static constexpr ChildOrder kOrder = ChildOrder::by_distance;

    ClosestPointProbe(const PackedBvh& tree, glm::vec3 point)
        : ClosestPointTest(point, tree.magnitude), boxes_(tree, point) {}

    Ints misses(const WideNode& node, Ints& distances) const { return boxes_.misses(node, limit(), distances); }

private:
    PointBoxTest boxes_;
};

}  // namespace

RayResult bvh_nearest_hit(const PackedBvh& tree, const Ray& ray, QueryObserver* observer) {
    return trace_one<Search::nearest>(tree, ray, observer);
}

AnyHitResult bvh_any_hit(const PackedBvh& tree, const Ray& ray, QueryObserver* observer) {
    return trace_one<Search::any>(tree, ray, observer);
}

RayResult bvh_first_touch(const PackedBvh& tree, const Ray& ray, float radius, QueryObserver* observer) {
    SweptSphereProbe probe(tree, ray, radius);
    const Visits visits = traverse(tree, probe, observer);
    return {probe.hit(), visits};
}

Visits bvh_touching(const PackedBvh& tree, const Sphere& sphere, std::vector<TriangleId>& touched,
                    QueryObserver* observer) {
    SphereProbe probe(tree, sphere, touched);
    return traverse(tree, probe, observer);
}

RayResult bvh_closest_point(const PackedBvh& tree, glm::vec3 point, QueryObserver* observer) {
    ClosestPointProbe probe(tree, point);
    const Visits visits = traverse(tree, probe, observer);
    return {probe.hit(), visits};
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
