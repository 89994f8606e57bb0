// One traversal serves three probes. Vector tests only rule out what cannot be met; what is left goes to the scalar
// tests that brute force uses.
#include "cleave/octree/query_kernel.hpp"

#include <cmath>

#include "cleave/octree/cells.hpp"
#include "cleave/octree/nearest.hpp"
#include "cleave/octree/triangle_lanes.hpp"

CLEAVE_KERNEL_BEGIN
namespace {

// How much boxes are grown, so that they keep nothing from a triangle test: the rounding of both tests is under
// sixteen half steps of the largest coordinate involved.
float box_padding(const PackedOctree& tree, glm::vec3 point, float radius) {
    return radius +
           8 * std::numeric_limits<float>::epsilon() * (tree.magnitude + largest_part(glm::abs(point)) + radius);
}

// The most triangles that a probe tests in one call.
constexpr std::uint32_t kMostTested = 64;

// Eight boxes in the form of Branch::bounds.
using BoxLanes = float[2][3][8];

// What the probes that move along a ray share: the slab test against padded boxes, and the nearest hit.
class MovingProbe {
public:
    MovingProbe(const Ray& ray, float padding) : nearest_(ray) {
        for (int axis = 0; axis < 3; ++axis) {
            const float shift = std::copysign(padding, ray.direction[axis]);
            backward_[axis] = static_cast<unsigned>(std::signbit(ray.direction[axis]));
            slowness_[axis] = splat(1 / ray.direction[axis]);
            entry_origin_[axis] = splat(ray.origin[axis] + shift);
            exit_origin_[axis] = splat(ray.origin[axis] - shift);
        }
    }

    unsigned first_octant() const { return backward_[0] | backward_[1] << 1 | backward_[2] << 2; }
    float limit() const { return nearest_.limit(); }
    const std::optional<Hit>& hit() const { return nearest_.hit(); }

    unsigned meets(const BoxLanes& boxes, Floats& entry) const {
        entry = splat(0);
        Floats exit = splat(limit());
        // A ray that runs along a box's face gives NaN, which min and max pass over.
        for (int axis = 0; axis < 3; ++axis) {
            entry = max((load(boxes[backward_[axis]][axis]) - entry_origin_[axis]) * slowness_[axis], entry);
            exit = min((load(boxes[1 - backward_[axis]][axis]) - exit_origin_[axis]) * slowness_[axis], exit);
        }
        return bits(entry <= exit);
    }

protected:
    NearestHit& nearest() { return nearest_; }

private:
    Floats slowness_[3];
    Floats entry_origin_[3];
    Floats exit_origin_[3];
    unsigned backward_[3];
    NearestHit nearest_;
};

class RayProbe : public MovingProbe {
public:
    RayProbe(const PackedOctree& tree, const Ray& ray)
        : MovingProbe(ray, box_padding(tree, ray.origin, 0)), space_(ray) {}

    // All the blocks before any exact test, so that no branch that is hard to predict holds their loads up.
    void test(const TriangleBlock* blocks, std::uint32_t count) {
        std::uint64_t open = 0;
        for (std::uint32_t done = 0; done < count; done += 8) open |= std::uint64_t{may_cross(blocks[done / 8])} << done;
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

// The inverse of a length, finite and above zero. In such units, squares are in range at any scale.
float per_length(float length) {
    return 1 / std::clamp(length, std::numeric_limits<float>::min(), std::numeric_limits<float>::max());
}

// How far the span from low to high keeps from zero.
Floats gap_to_zero(Floats low, Floats high) { return max(splat(0), max(low, -high)); }

class FlyingProbe : public MovingProbe {
public:
    FlyingProbe(const PackedOctree& tree, const Ray& ray, float radius)
        : MovingProbe(ray, box_padding(tree, ray.origin, radius)), origin_(ray.origin), radius_(radius) {
        // Turning the triangles rounds them as much again as the slab test does.
        const float scale = per_length(box_padding(tree, ray.origin, box_padding(tree, ray.origin, radius)));
        const glm::vec3 ahead = glm::normalize(ray.direction);
        const glm::vec3 side = glm::normalize(glm::cross(ahead, std::abs(ahead.x) < 0.5F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)));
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
        TriangleLanes turned;
        for (int corner = 0; corner < 3; ++corner) {
            const Floats x = load(block.corners[corner][0]) - origin_.x;
            const Floats y = load(block.corners[corner][1]) - origin_.y;
            const Floats z = load(block.corners[corner][2]) - origin_.z;
            for (int axis = 0; axis < 3; ++axis) turned.corners[corner][axis] = x * axes_[axis].x + y * axes_[axis].y + z * axes_[axis].z;
        }
        return turned;
    }

    glm::vec3 origin_;
    float radius_;
    std::array<glm::vec3, 3> axes_;
    float pace_;  // along the last axis, for each unit of the ray
};

class SphereProbe {
public:
    SphereProbe(const PackedOctree& tree, const Sphere& sphere, std::vector<TriangleId>& touched)
        : sphere_(sphere),
          scale_(per_length(box_padding(tree, sphere.center, sphere.radius))),
          touched_(touched) {}

    static unsigned first_octant() { return 0; }
    // Gaps are measured in padded radii.
    static float limit() { return 1; }

    unsigned meets(const BoxLanes& boxes, Floats& gap_squared) const {
        gap_squared = splat(0);
        for (int axis = 0; axis < 3; ++axis) {
            const float center = sphere_.center[axis];
            const Floats gap = gap_to_zero(load(boxes[0][axis]) - center, load(boxes[1][axis]) - center) * scale_;
            gap_squared += gap * gap;
        }
        return bits(gap_squared <= limit());
    }

    void test(const TriangleBlock* block, std::uint32_t count) {
        for (std::uint32_t done = 0; done < count; done += 8, ++block) {
            BoxLanes boxes;
            for (int axis = 0; axis < 3; ++axis) {
                const auto along = [&](int corner) { return load(block->corners[corner][axis]); };
                store(boxes[0][axis], min(along(0), min(along(1), along(2))));
                store(boxes[1][axis], max(along(0), max(along(1), along(2))));
            }
            Floats gap_squared;
            for (unsigned lanes = filled_lanes(count - done) & meets(boxes, gap_squared); lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                if (touches(sphere_, block->triangle(lane))) touched_.push_back(block->ids[lane]);
            }
        }
    }

private:
    Sphere sphere_;
    float scale_;
    std::vector<TriangleId>& touched_;
};

// For each octant that a ray comes to first, a set of octants renumbered in the order that it comes to them.
struct OctantOrders {
    Octants of[8][256] = {};

    constexpr OctantOrders() {
        for (unsigned first = 0; first < 8; ++first) {
            for (unsigned set = 0; set < 256; ++set) {
                for (unsigned step = 0; step < 8; ++step)
                    of[first][set] |= static_cast<Octants>((set >> (step ^ first) & 1U) << step);
            }
        }
    }
};
constexpr OctantOrders kOctantOrders;

template <bool Observed, class Probe>
[[gnu::always_inline]] inline void test_list(const PackedOctree& tree, Link list, Probe& probe, QueryObserver* observer) {
    const TriangleBlock* blocks = tree.blocks.data() + list.index;
    if constexpr (Observed) {
        for (std::uint32_t i = 0; i < list.triangles; ++i) observer->tested(blocks[i / 8].ids[i % 8]);
    }
    for (std::uint32_t done = 0; done < list.triangles; done += kMostTested) probe.test(blocks + done / 8, std::min(list.triangles - done, kMostTested));
}

// Near to far. A hit may lie beyond the cell in which it is found, so it only shortens the probe.
template <bool Observed, class Probe>
[[gnu::always_inline]] inline Visits walk(const PackedOctree& tree, Probe& probe, QueryObserver* observer) {
    struct Fork {
        Floats entry;  // how far off each child is
        std::uint32_t branch;
        unsigned pending;  // the children still to visit, in the probe's order
    };
    const unsigned first = probe.first_octant();
    const Octants* ordered = kOctantOrders.of[first];
    Fork stack[kDeepestOctree + 1];
    std::size_t height = 0;
    Visits visits;

    Floats entry;
    std::uint32_t branch = 0;
    unsigned pending = ordered[probe.meets(tree.branches[0].bounds, entry) & 1U];
    for (;;) {
        while (pending == 0) {
            if (height == 0) return visits;
            const Fork& fork = stack[--height];
            entry = fork.entry;
            branch = fork.branch;
            pending = fork.pending & ordered[bits(entry <= probe.limit())];
        }
        const unsigned octant = std::countr_zero(pending) ^ first;
        pending &= pending - 1;
        Link link = tree.branches[branch].children[octant];
        // An empty lane, which only a probe that is not finite meets.
        if ((link.index | link.triangles) == 0) continue;
        ++visits.nodes;
        if constexpr (Observed) observer->entered(tree.notes[branch].children[octant]);

        if (link.triangles == 0) {
            stack[height] = {entry, branch, pending};
            height += pending != 0 ? 1 : 0;
            branch = link.index;
            __builtin_prefetch(tree.branches[branch].children);
            pending = ordered[probe.meets(tree.branches[branch].bounds, entry)];
            if (!tree.branches_hold_triangles) continue;
            link = tree.notes[branch].own;
        }
        visits.triangles += link.triangles;
        test_list<Observed>(tree, link, probe, observer);
        pending &= ordered[bits(entry <= probe.limit())];
    }
}

template <class Probe>
[[gnu::always_inline]] inline Visits traverse(const PackedOctree& tree, Probe& probe, QueryObserver* observer) {
    return observer == nullptr ? walk<false>(tree, probe, observer) : walk<true>(tree, probe, observer);
}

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

Visits collect_touched(const PackedOctree& tree, const Sphere& sphere, std::vector<TriangleId>& touched,
                       QueryObserver* observer) {
    SphereProbe probe(tree, sphere, touched);
    return traverse(tree, probe, observer);
}

CLEAVE_KERNEL_END
