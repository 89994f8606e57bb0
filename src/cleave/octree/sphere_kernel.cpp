// The probe of a sphere at rest.
#include <cmath>

#include "cleave/geometry/sphere_triangle.hpp"
#include "cleave/octree/query_kernels.hpp"
#include "cleave/octree/walk_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/support/kernel_begin.inc"
namespace {

// A squared distance below this share of the squared radius is inside the sphere, however floats have rounded it.
constexpr float kWellInside = 0.999F;

class SphereProbe {
public:
    SphereProbe(const PackedOctree& tree, const Sphere& sphere, std::vector<TriangleId>& touched)
        : center_in_steps_(twice(tree.in_steps(sphere.center))),
          sphere_(sphere),
          scale_(per_length(box_padding(tree, sphere.center, sphere.radius))),
          step_(tree.step * scale_),
          touched_(touched) {}

    static unsigned first_octant() { return 0; }
    // Gaps are measured in padded radii.
    static float limit() { return 1; }

    Ints meets(const Branch& branch, CellLanes cell, Floats& gap_squared) const {
        gap_squared = squared_gap<0>(branch, cell) + squared_gap<1>(branch, cell) + squared_gap<2>(branch, cell);
        return gap_squared <= limit();
    }

    void test(const TriangleBlock* block, std::uint32_t count) {
        for (std::uint32_t done = 0; done < count; done += 8, ++block) {
            const TriangleLanes offsets = offsets_from(sphere_.center, *block);
            Floats to_box{};
            Floats to_corner[3] = {};
            for (int axis = 0; axis < 3; ++axis) {
                to_box += squared(gap_to_zero(offsets.low(axis), offsets.high(axis)) * scale_);
                for (int corner = 0; corner < 3; ++corner)
                    to_corner[corner] += squared(offsets.corners[corner][axis] * scale_);
            }
            // A corner well inside the sphere saves the exact test.
            const unsigned surely = bits(min(to_corner[0], min(to_corner[1], to_corner[2])) < surely_inside_);
            for (unsigned lanes = filled_lanes(count - done) & bits(to_box <= limit()); lanes != 0;
                 lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                if ((surely >> lane & 1U) != 0 || touches(sphere_, block->triangle(lane)))
                    touched_.push_back(block->ids[lane]);
            }
        }
    }

private:
    static Floats squared(Floats lanes) { return lanes * lanes; }

    template <int Axis>
    Floats squared_gap(const Branch& branch, CellLanes cell) const {
        return squared(gap_to_zero(cell.beyond<Axis>(branch, 0, center_in_steps_),
                                   cell.beyond<Axis>(branch, 1, center_in_steps_)) *
                       step_[Axis]);
    }

    Floats center_in_steps_;
    Sphere sphere_;
    float scale_;
    glm::vec3 step_;
    float surely_inside_ = kWellInside * (sphere_.radius * scale_) * std::abs(sphere_.radius * scale_);
    std::vector<TriangleId>& touched_;
};

}  // namespace

Visits collect_touched(const PackedOctree& tree, const Sphere& sphere, std::vector<TriangleId>& touched,
                       QueryObserver* observer) {
    SphereProbe probe(tree, sphere, touched);
    return traverse(tree, probe, observer);
}

#include "cleave/support/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
