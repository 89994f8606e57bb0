// One traversal serves three probes. Vector tests only rule out what cannot be met; what is left goes to the scalar
// tests that brute force uses.
#include "cleave/octree/query_kernel.hpp"

#include <cmath>

#include "cleave/octree/cells.hpp"
#include "cleave/octree/nearest.hpp"
#include "cleave/octree/triangle_lanes.hpp"

CLEAVE_KERNEL_BEGIN
namespace {

// How much boxes are grown, so that they keep nothing from a triangle test. It covers the rounding of that test, of
// the box test, and of cells' corners, all relative to the largest coordinate involved.
float box_padding(const PackedOctree& tree, glm::vec3 point, float radius) {
    constexpr float kRounding = 24 * std::numeric_limits<float>::epsilon();
    return radius + kRounding * (tree.magnitude + largest_part(glm::abs(point)) + radius);
}

// The most triangles that a probe tests in one call.
constexpr std::uint32_t kMostTested = 64;

// x, y, z and one more value, twice over, so that spread() moves nothing between the halves of a register.
Floats twice(glm::vec3 vector, float last = 0) { return Floats{vector.x, vector.y, vector.z, last, vector.x, vector.y, vector.z, last}; }

template <int Lane>
Floats spread(Floats lanes) {
    return __builtin_shufflevector(lanes, lanes, Lane, Lane, Lane, Lane, Lane + 4, Lane + 4, Lane + 4, Lane + 4);
}

Ints widen(const std::uint8_t* eight) {
#ifdef CLEAVE_LANES_AVX2
    return reinterpret_cast<Ints>(_mm256_cvtepu8_epi32(_mm_loadu_si64(eight)));
#else
    return Ints{eight[0], eight[1], eight[2], eight[3], eight[4], eight[5], eight[6], eight[7]};
#endif
}

// A Branch's cell in the root's steps: twice() its origin and its own step.
struct CellLanes {
    Floats lanes;

    CellLanes octant(unsigned which) const {
        constexpr float kH = Branch::kSteps / 2.0F;
        static constexpr float kMoves[8][4] = {{0, 0, 0, -0.5F},  {kH, 0, 0, -0.5F},  {0, kH, 0, -0.5F},  {kH, kH, 0, -0.5F},
                                               {0, 0, kH, -0.5F}, {kH, 0, kH, -0.5F}, {0, kH, kH, -0.5F}, {kH, kH, kH, -0.5F}};
        using Four = float __attribute__((vector_size(16)));
        Four move;
        std::memcpy(&move, kMoves[which], sizeof move);
        return {lanes + spread<3>(lanes) * __builtin_shufflevector(move, move, 0, 1, 2, 3, 0, 1, 2, 3)};
    }

    // How far one end of each child's bounds lies beyond a point, which is given twice().
    template <int Axis>
    Floats beyond(const Branch& branch, unsigned end, Floats point) const {
        return __builtin_convertvector(widen(branch.bounds[end][Axis]), Floats) * spread<3>(lanes) + spread<Axis>(lanes - point);
    }
};

// What the probes that move along a ray share: the slab test against padded boxes, and the nearest hit.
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
        return entry <= min(exits<0>(branch, cell), min(exits<1>(branch, cell), min(exits<2>(branch, cell), splat(limit()))));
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

TriangleLanes offsets_from(glm::vec3 point, const TriangleBlock& block) {
    TriangleLanes offsets;
    for (int corner = 0; corner < 3; ++corner) {
        for (int axis = 0; axis < 3; ++axis) offsets.corners[corner][axis] = load(block.corners[corner][axis]) - point[axis];
    }
    return offsets;
}

class FlyingProbe : public MovingProbe {
public:
    FlyingProbe(const PackedOctree& tree, const Ray& ray, float radius)
        : MovingProbe(tree, ray, box_padding(tree, ray.origin, radius)), origin_(ray.origin), radius_(radius) {
        const float scale = per_length(box_padding(tree, ray.origin, radius));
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
        TriangleLanes turned = offsets_from(origin_, block);
        for (Floats* corner : turned.corners) {
            const Floats x = corner[0];
            const Floats y = corner[1];
            const Floats z = corner[2];
            for (int axis = 0; axis < 3; ++axis) corner[axis] = x * axes_[axis].x + y * axes_[axis].y + z * axes_[axis].z;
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
                for (int corner = 0; corner < 3; ++corner) to_corner[corner] += squared(offsets.corners[corner][axis] * scale_);
            }
            // A corner well inside the sphere saves the exact test.
            const unsigned surely = bits(min(to_corner[0], min(to_corner[1], to_corner[2])) < surely_inside_);
            for (unsigned lanes = filled_lanes(count - done) & bits(to_box <= limit()); lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                if ((surely >> lane & 1U) != 0 || touches(sphere_, block->triangle(lane))) touched_.push_back(block->ids[lane]);
            }
        }
    }

private:
    static Floats squared(Floats lanes) { return lanes * lanes; }

    template <int Axis>
    Floats squared_gap(const Branch& branch, CellLanes cell) const {
        return squared(gap_to_zero(cell.beyond<Axis>(branch, 0, center_in_steps_), cell.beyond<Axis>(branch, 1, center_in_steps_)) * step_[Axis]);
    }

    Floats center_in_steps_;
    Sphere sphere_;
    float scale_;
    glm::vec3 step_;
    float surely_inside_ = 0.999F * (sphere_.radius * scale_) * std::abs(sphere_.radius * scale_);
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
[[gnu::always_inline]] inline void test_list(const PackedOctree& tree, TriangleList list, Probe& probe, QueryObserver* observer) {
    const TriangleBlock* blocks = tree.blocks.data() + list.first_block;
    if constexpr (Observed) {
        for (std::uint32_t i = 0; i < list.triangles; ++i) observer->tested(blocks[i / 8].ids[i % 8]);
    }
    for (std::uint32_t done = 0; done < list.triangles; done += kMostTested) probe.test(blocks + done / 8, std::min(list.triangles - done, kMostTested));
}

// Near to far. A hit may lie beyond the cell in which it is found, so it only shortens the probe.
template <bool Observed, class Probe>
[[gnu::always_inline]] inline Visits walk(const PackedOctree& tree, Probe& probe, QueryObserver* observer) {
    const unsigned first = probe.first_octant();
    const Octants* ordered = kOctantOrders.of[first];
    const Branch* const branches = tree.branches.data();
    struct Fork {
        CellLanes cell;
        Floats entry;  // how far off each child is
        const Branch* branch;
        unsigned pending;  // the children still to visit, in the probe's order
    };
    Fork stack[kDeepestOctree + 2];
    std::size_t height = 0;
    Visits visits;

    for (Fork at{{twice(glm::vec3(0), 2)}, {}, branches, 0};;) {
        at.pending = ordered[bits(probe.meets(*at.branch, at.cell, at.entry) & (widen(at.branch->children) > 0))];
        TriangleList list{};
        if (at.branch->has_own) list = tree.notes[at.branch - branches].own;
        for (;;) {
            if (list.triangles > 0) {
                visits.triangles += list.triangles;
                test_list<Observed>(tree, list, probe, observer);
                at.pending &= ordered[bits(at.entry <= probe.limit())];
            }
            while (at.pending == 0) {
                if (height == 0) return visits;
                const Fork& below = stack[--height];
                at = {below.cell, below.entry, below.branch, below.pending & ordered[bits(below.entry <= probe.limit())]};
            }
            const unsigned octant = std::countr_zero(at.pending) ^ first;
            at.pending &= at.pending - 1;
            ++visits.nodes;
            if constexpr (Observed) {
                const BranchNotes& notes = tree.notes[at.branch - branches];
                observer->entered(OctreeNode{.first_child = notes.first_child, .child_mask = notes.child_mask}.child(octant));
            }
            if (at.branch->children[octant] != Branch::kHasBranch) {
                list = at.branch->list_of(octant);
                continue;
            }
            stack[height] = {at.cell, at.entry, at.branch, at.pending};
            height += at.pending != 0 ? 1 : 0;
            at.cell = at.cell.octant(octant);
            at.branch = branches + at.branch->branch_of(octant);
            break;
        }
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
