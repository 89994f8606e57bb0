// The probes for a sphere at rest and for the closest point. walk_lanes.hpp says what a probe is.
#include <cmath>

#include "cleave/octree/query/mailbox.hpp"
#include "cleave/octree/query/query_kernels.hpp"
#include "cleave/octree/query/walk_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"
namespace {

// The gap between a point and each child's bounds along an axis, in the root's steps.
template <int Axis>
Floats gap_in_steps(const Branch& branch, CellLanes cell, Vector4 point) {
    return distance_to_zero(cell.bound_from<Axis>(branch, 0, point), cell.bound_from<Axis>(branch, 1, point));
}

class SphereProbe : public OverlapTest {
public:
    SphereProbe(const PackedOctree& tree, const Sphere& sphere, std::vector<TriangleId>& touched)
        : OverlapTest(sphere, tree.magnitude, touched),
          center_(extended(tree.in_steps(sphere.center))),
          step_(tree.step * scale()),
          mailbox_(touched) {}

    static unsigned first_octant() { return 0; }
    // Distances are squared, and their unit is the padded radius.
    static float limit() { return 1; }
    float true_distance(float distance_squared) const { return std::sqrt(distance_squared) / scale(); }

    Ints meets(const Branch& branch, CellLanes cell, Floats& distance_squared) const {
        distance_squared = squared(gap_in_steps<0>(branch, cell, center_) * step_.x) +
                           squared(gap_in_steps<1>(branch, cell, center_) * step_.y) +
                           squared(gap_in_steps<2>(branch, cell, center_) * step_.z);
        return distance_squared <= limit();
    }

    GrowingMailbox& mailbox() { return mailbox_; }

private:
    Vector4 center_;  // in the root's steps
    glm::vec3 step_;
    GrowingMailbox mailbox_;
};

class ClosestPointProbe : public ClosestPointTest {
public:
    static constexpr bool kNearestFirst = true;

    ClosestPointProbe(const PackedOctree& tree, glm::vec3 point)
        : ClosestPointTest(point, tree.magnitude),
          point_(extended(glm::clamp(tree.in_steps(point), -kFarthest, kFarthest))),
          step_(tree.step),
          distances_(point, tree.magnitude, padded_radius(0, point, tree.magnitude)) {}

    static unsigned first_octant() { return 0; }

    Ints meets(const Branch& branch, CellLanes cell, Floats& distances) const {
        distances = distances_.of(gap_in_steps<0>(branch, cell, point_) * step_.x,
                                  gap_in_steps<1>(branch, cell, point_) * step_.y,
                                  gap_in_steps<2>(branch, cell, point_) * step_.z);
        return distances <= limit();
    }

    FixedMailbox& mailbox() { return mailbox_; }

private:
    // Far from a tiny model, the number of steps could overflow. Moving the point nearer only shortens the distances.
    static constexpr float kFarthest = std::numeric_limits<float>::max() / 2;

    Vector4 point_;  // in the root's steps
    glm::vec3 step_;
    BoxDistances distances_;
    FixedMailbox mailbox_;
};

}  // namespace

Visits collect_touched(const PackedOctree& tree, const Sphere& sphere, std::vector<TriangleId>& touched,
                       QueryObserver* observer) {
    SphereProbe probe(tree, sphere, touched);
    return traverse(tree, probe, observer);
}

RayResult find_closest_point(const PackedOctree& tree, glm::vec3 point, QueryObserver* observer) {
    ClosestPointProbe probe(tree, point);
    const Visits visits = traverse(tree, probe, observer);
    return {probe.hit(), visits};
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
