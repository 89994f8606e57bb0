// The probes for a ray and for a sphere swept along a ray. walk_lanes.hpp says what a probe is.
#include "cleave/octree/query/mailbox.hpp"
#include "cleave/octree/query/query_kernels.hpp"
#include "cleave/octree/query/walk_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"
namespace {

// What both share: the slab test against padded boxes.
class SlabProbe {
public:
    SlabProbe(const PackedOctree& tree, const Ray& ray, float radius) {
        // Positions are converted to the tree's quantisation steps, while distances stay in the ray's own units.
        const Vector4 direction = extended(ray.direction, 1);
        const Vector4 step = extended(tree.step, 1);
        const Vector4 inverse_direction = step / direction;
        inverse_direction_[0] = broadcast<0>(inverse_direction);
        inverse_direction_[1] = broadcast<1>(inverse_direction);
        inverse_direction_[2] = broadcast<2>(inverse_direction);
        first_octant_ = sign_bits(direction) & 7U;
        // Moving the origin forward for entries and backward for exits pads every box at no cost per node.
        const Vector4 origin = extended(ray.origin - tree.origin);
        const Vector4 shift = negated_by(padded_radius(radius, ray.origin, tree.magnitude), direction);
        entry_origin_ = (origin + shift) / step;
        exit_origin_ = (origin - shift) / step;
    }

    unsigned first_octant() const { return first_octant_; }

protected:
    Ints meets_within(float limit, const Branch& branch, CellLanes cell, Floats& entry) const {
        // A ray that lies in a box's face gives 0 * infinity = NaN, which min and max ignore in their first operand.
        entry = max(entry_distance<0>(branch, cell),
                    max(entry_distance<1>(branch, cell), max(entry_distance<2>(branch, cell), splat(0))));
        return entry <= min(exit_distance<0>(branch, cell),
                            min(exit_distance<1>(branch, cell), min(exit_distance<2>(branch, cell), splat(limit))));
    }

private:
    template <int Axis>
    Floats entry_distance(const Branch& branch, CellLanes cell) const {
        return cell.bound_from<Axis>(branch, first_octant_ >> Axis & 1U, entry_origin_) * inverse_direction_[Axis];
    }

    template <int Axis>
    Floats exit_distance(const Branch& branch, CellLanes cell) const {
        return cell.bound_from<Axis>(branch, ~first_octant_ >> Axis & 1U, exit_origin_) * inverse_direction_[Axis];
    }

    Floats inverse_direction_[3];
    Vector4 entry_origin_;
    Vector4 exit_origin_;
    unsigned first_octant_;
};

template <Search Wanted>
class RayProbe : public SlabProbe {
public:
    RayProbe(const PackedOctree& tree, const Ray& ray) : SlabProbe(tree, ray, 0), space_(ray), nearest_(ray) {}

    float limit() const { return nearest_.limit_for(Wanted); }
    const std::optional<Hit>& hit() const { return nearest_.hit(); }
    Ints meets(const Branch& branch, CellLanes cell, Floats& entry) const {
        return meets_within(limit(), branch, cell, entry);
    }

    // All the blocks are filtered before any exact test, so that no mispredicted branch delays their loads.
    CLEAVE_ALWAYS_INLINE void test(const TriangleBlock* blocks, std::uint32_t count) {
        std::uint64_t candidates = 0;
        for (std::uint32_t done = 0; done < count; done += 8)
            candidates |= std::uint64_t{may_cross(space_, blocks[done / 8])} << done;
        for (candidates &= ~std::uint64_t{0} >> (kMaxTrianglesPerTest - count); candidates != 0;
             candidates &= candidates - 1) {
            const int index = std::countr_zero(candidates);
            const TriangleBlock& block = blocks[index / 8];
            nearest_.offer_ray(space_, block.ids[index % 8], block.triangle(index % 8));
        }
    }

private:
    RaySpace space_;
    NearestHit nearest_;
};

class SweptSphereProbe : public SlabProbe, public SweepTest {
public:
    SweptSphereProbe(const PackedOctree& tree, const Ray& ray, float radius)
        : SlabProbe(tree, ray, radius), SweepTest(ray, radius, tree.magnitude) {}

    Ints meets(const Branch& branch, CellLanes cell, Floats& entry) const {
        return meets_within(limit(), branch, cell, entry);
    }

    // A triangle is tested against the whole sweep, not only within the cell, so a second test would add nothing.
    FixedMailbox& mailbox() { return mailbox_; }

private:
    FixedMailbox mailbox_;
};

}  // namespace

RayResult trace_ray(const PackedOctree& tree, const Ray& ray, QueryObserver* observer) {
    RayProbe<Search::nearest> probe(tree, ray);
    const Visits visits = traverse(tree, probe, observer);
    return {probe.hit(), visits};
}

AnyHitResult find_any_hit(const PackedOctree& tree, const Ray& ray, QueryObserver* observer) {
    RayProbe<Search::any> probe(tree, ray);
    const Visits visits = traverse(tree, probe, observer);
    return {probe.hit().has_value(), visits};
}

RayResult sweep_sphere(const PackedOctree& tree, const Ray& ray, float radius, QueryObserver* observer) {
    SweptSphereProbe probe(tree, ray, radius);
    const Visits visits = traverse(tree, probe, observer);
    return {probe.hit(), visits};
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
