// The probes that move along a ray.
#include <cmath>

#include "cleave/octree/nearest.hpp"
#include "cleave/octree/query_kernels.hpp"
#include "cleave/octree/walk_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/support/kernel_begin.inc"
namespace {

// What they share: the slab test against padded boxes, and the nearest hit.
class MovingProbe {
public:
    MovingProbe(const PackedOctree& tree, const Ray& ray, float padding) : nearest_(ray) {
        const Floats direction = twice(ray.direction, 1);
        const Floats step = twice(tree.step, 1);
        const Floats slowness = step / direction;
        slowness_[0] = spread<0>(slowness);
        slowness_[1] = spread<1>(slowness);
        slowness_[2] = spread<2>(slowness);
        const Ints backward = reinterpret_cast<Ints>(direction) < 0;
        first_octant_ = bits(backward) & 7U;
        const Floats origin = twice(ray.origin - tree.origin);
        const Floats shift = backward ? splat(-padding) : splat(padding);
        entry_origin_ = (origin + shift) / step;
        exit_origin_ = (origin - shift) / step;
    }

    unsigned first_octant() const { return first_octant_; }
    float limit() const { return nearest_.limit(); }
    const std::optional<Hit>& hit() const { return nearest_.hit(); }

    Ints meets(const Branch& branch, CellLanes cell, Floats& entry) const {
        // A ray that runs along a box's face gives NaN, which min and max pass over.
        entry = max(enters<0>(branch, cell), max(enters<1>(branch, cell), max(enters<2>(branch, cell), splat(0))));
        return entry <=
               min(exits<0>(branch, cell), min(exits<1>(branch, cell), min(exits<2>(branch, cell), splat(limit()))));
    }

protected:
    NearestHit& nearest() { return nearest_; }

private:
    template <int Axis>
    Floats enters(const Branch& branch, CellLanes cell) const {
        return cell.beyond<Axis>(branch, first_octant_ >> Axis & 1U, entry_origin_) * slowness_[Axis];
    }

    template <int Axis>
    Floats exits(const Branch& branch, CellLanes cell) const {
        return cell.beyond<Axis>(branch, ~first_octant_ >> Axis & 1U, exit_origin_) * slowness_[Axis];
    }

    Floats slowness_[3];
    Floats entry_origin_;
    Floats exit_origin_;
    unsigned first_octant_;
    NearestHit nearest_;
};

class RayProbe : public MovingProbe {
public:
    RayProbe(const PackedOctree& tree, const Ray& ray)
        : MovingProbe(tree, ray, box_padding(tree, ray.origin, 0)), space_(ray) {}

    // All the blocks before any exact test, so that no branch that is hard to predict holds their loads up.
    void test(const TriangleBlock* blocks, std::uint32_t count) {
        std::uint64_t open = 0;
        for (std::uint32_t done = 0; done < count; done += 8)
            open |= std::uint64_t{may_cross(blocks[done / 8])} << done;
        for (open &= ~std::uint64_t{0} >> (kMostTested - count); open != 0; open &= open - 1) {
            const int place = std::countr_zero(open);
            const TriangleBlock& block = blocks[place / 8];
            nearest().offer_ray(space_, block.ids[place % 8], block.triangle(place % 8));
        }
    }

private:
    unsigned may_cross(const TriangleBlock& block) const {
        // RaySpace::place, to the bit.
        Floats x[3];
        Floats y[3];
        for (int corner = 0; corner < 3; ++corner) {
            const Floats z = load(block.corners[corner][space_.z_axis]) - space_.origin.z;
            x[corner] = load(block.corners[corner][space_.x_axis]) - space_.origin.x - space_.shear_x * z;
            y[corner] = load(block.corners[corner][space_.y_axis]) - space_.origin.y - space_.shear_y * z;
        }
        // Rounding, overflow and underflow can make two products equal, but never swap them.
        Ints left{};
        Ints right{};
        for (int from = 0; from < 3; ++from) {
            const int to = (from + 1) % 3;
            left |= x[from] * y[to] < y[from] * x[to];
            right |= x[from] * y[to] > y[from] * x[to];
        }
        return bits(left & right) ^ 0xFFU;
    }

    RaySpace space_;
};

class FlyingProbe : public MovingProbe {
public:
    FlyingProbe(const PackedOctree& tree, const Ray& ray, float radius)
        : MovingProbe(tree, ray, box_padding(tree, ray.origin, radius)), origin_(ray.origin), radius_(radius) {
        const float scale = per_length(box_padding(tree, ray.origin, radius));
        const glm::vec3 ahead = glm::normalize(ray.direction);
        const glm::vec3 side =
            glm::normalize(glm::cross(ahead, std::abs(ahead.x) < 0.5F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)));
        axes_ = {side * scale, glm::cross(ahead, side) * scale, ahead * scale};
        pace_ = glm::length(ray.direction) * scale;
    }

    void test(const TriangleBlock* block, std::uint32_t count) {
        for (std::uint32_t done = 0; done < count; done += 8, ++block) {
            // The triangles' boxes in the space where the sphere has radius 1 and flies along z.
            const TriangleLanes turned = turn(*block);
            const Floats gap_x = gap_to_zero(turned.low(0), turned.high(0));
            const Floats gap_y = gap_to_zero(turned.low(1), turned.high(1));
            const Floats spare = 1 - (gap_x * gap_x + gap_y * gap_y);
            unsigned lanes = filled_lanes(count - done) & ~bits((spare < 0) | (turned.high(2) < -1));
            for (const Floats nearest_z = turned.low(2); lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                const float short_by = nearest_z[lane] - limit() * pace_;
                if (short_by > 0 && short_by * short_by > spare[lane]) continue;
                nearest().offer_sphere(radius_, block->ids[lane], block->triangle(lane));
            }
        }
    }

private:
    TriangleLanes turn(const TriangleBlock& block) const {
        TriangleLanes turned = offsets_from(origin_, block);
        for (Floats* corner : turned.corners) {
            const Floats x = corner[0];
            const Floats y = corner[1];
            const Floats z = corner[2];
            for (int axis = 0; axis < 3; ++axis)
                corner[axis] = x * axes_[axis].x + y * axes_[axis].y + z * axes_[axis].z;
        }
        return turned;
    }

    glm::vec3 origin_;
    float radius_;
    std::array<glm::vec3, 3> axes_;
    float pace_;  // along the last axis, for each unit of the ray
};

}  // namespace

RayResult trace_ray(const PackedOctree& tree, const Ray& ray, QueryObserver* observer) {
    RayProbe probe(tree, ray);
    const Visits visits = traverse(tree, probe, observer);
    return {probe.hit(), visits};
}

RayResult fly_sphere(const PackedOctree& tree, const Ray& ray, float radius, QueryObserver* observer) {
    FlyingProbe probe(tree, ray, radius);
    const Visits visits = traverse(tree, probe, observer);
    return {probe.hit(), visits};
}

#include "cleave/support/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
