// The one traversal of a PackedOctree, for kernels only.
//
// A probe is what is asked of the tree. Its vector tests only rule out what it cannot meet; what is left goes to the
// scalar tests that brute force uses. It has:
//   first_octant()             the octant that it comes to first
//   meets(branch, cell, gaps)  which children it may meet, and how far off each is
//   limit()                    how far off a child may be and still matter
//   test(blocks, count)        tests up to kMostTested triangles
#pragma once

#include "cleave/octree/cells.hpp"
#include "cleave/octree/packed.hpp"
#include "cleave/octree/queries.hpp"
#include "cleave/octree/triangle_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/support/kernel_begin.inc"

inline constexpr std::uint32_t kMostTested = 64;

// How much boxes are grown, so that they keep nothing from a triangle test. It covers the rounding of that test, of
// the box test, and of cells' corners, all relative to the largest coordinate involved.
inline float box_padding(const PackedOctree& tree, glm::vec3 point, float radius) {
    constexpr float kRounding = 24 * std::numeric_limits<float>::epsilon();
    return radius + kRounding * (tree.magnitude + largest_part(glm::abs(point)) + radius);
}

// The inverse of a length, finite and above zero. In such units, squares are in range at any scale.
inline float per_length(float length) {
    return 1 / std::clamp(length, std::numeric_limits<float>::min(), std::numeric_limits<float>::max());
}

// How far the span from low to high keeps from zero.
inline Floats gap_to_zero(Floats low, Floats high) { return max(splat(0), max(low, -high)); }

inline TriangleLanes offsets_from(glm::vec3 point, const TriangleBlock& block) {
    TriangleLanes offsets;
    for (int corner = 0; corner < 3; ++corner) {
        for (int axis = 0; axis < 3; ++axis)
            offsets.corners[corner][axis] = load(block.corners[corner][axis]) - point[axis];
    }
    return offsets;
}

// x, y, z and one more value, twice over, so that spread() moves nothing between the halves of a register.
inline Floats twice(glm::vec3 vector, float last = 0) {
    return Floats{vector.x, vector.y, vector.z, last, vector.x, vector.y, vector.z, last};
}

template <int Lane>
inline Floats spread(Floats lanes) {
    return __builtin_shufflevector(lanes, lanes, Lane, Lane, Lane, Lane, Lane + 4, Lane + 4, Lane + 4, Lane + 4);
}

inline Ints widen(const std::uint8_t* eight) {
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
        static constexpr float kMoves[8][4] = {{0, 0, 0, -0.5F},   {kH, 0, 0, -0.5F},  {0, kH, 0, -0.5F},
                                               {kH, kH, 0, -0.5F}, {0, 0, kH, -0.5F},  {kH, 0, kH, -0.5F},
                                               {0, kH, kH, -0.5F}, {kH, kH, kH, -0.5F}};
        using Four = float __attribute__((vector_size(16)));
        Four move;
        std::memcpy(&move, kMoves[which], sizeof move);
        return {lanes + spread<3>(lanes) * __builtin_shufflevector(move, move, 0, 1, 2, 3, 0, 1, 2, 3)};
    }

    // How far one end of each child's bounds lies beyond a point, which is given twice().
    template <int Axis>
    Floats beyond(const Branch& branch, unsigned end, Floats point) const {
        return __builtin_convertvector(widen(branch.bounds[end][Axis]), Floats) * spread<3>(lanes) +
               spread<Axis>(lanes - point);
    }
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
inline constexpr OctantOrders kOctantOrders;

template <bool Observed, class Probe>
[[gnu::always_inline]] inline void test_list(const PackedOctree& tree, TriangleList list, Probe& probe,
                                             QueryObserver* observer) {
    const TriangleBlock* blocks = tree.blocks.data() + list.first_block;
    if constexpr (Observed) {
        for (std::uint32_t i = 0; i < list.triangles; ++i) observer->tested(blocks[i / 8].ids[i % 8]);
    }
    for (std::uint32_t done = 0; done < list.triangles; done += kMostTested)
        probe.test(blocks + done / 8, std::min(list.triangles - done, kMostTested));
}

// A Branch that is being visited.
struct Fork {
    CellLanes cell;
    Floats gaps;  // how far off each child is
    const Branch* branch;
    unsigned pending;  // the children still to visit, in the probe's order
};

// Near to far. A hit may lie beyond the cell in which it is found, so it only shortens the probe.
template <bool Observed, class Probe>
[[gnu::always_inline]] inline Visits walk(const PackedOctree& tree, Probe& probe, QueryObserver* observer) {
    const unsigned first = probe.first_octant();
    const Octants* ordered = kOctantOrders.of[first];
    const Branch* const branches = tree.branches.data();
    Fork stack[kDeepestOctree + 2];
    std::size_t height = 0;
    Visits visits;

    Fork at{{twice(glm::vec3(0), 2)}, {}, branches};
    for (bool arrived = true;;) {
        TriangleList list{};
        if (arrived) {
            // Waiting to learn which child is next would put its fetch off by the box test and a mispredicted branch.
            for (std::uint32_t i = 0; i < Branch::kFetchedAhead; ++i)
                __builtin_prefetch(branches + at.branch->first_branch + i);
            at.pending = ordered[bits(probe.meets(*at.branch, at.cell, at.gaps) & (widen(at.branch->children) > 0))];
            arrived = false;
            if (!at.branch->has_own) continue;
            list = tree.notes[at.branch - branches].own;
        } else {
            while (at.pending == 0) {
                if (height == 0) return visits;
                const Fork& above = stack[--height];
                at = {above.cell, above.gaps, above.branch, above.pending & ordered[bits(above.gaps <= probe.limit())]};
            }
            const unsigned octant = std::countr_zero(at.pending) ^ first;
            at.pending &= at.pending - 1;
            ++visits.nodes;
            if constexpr (Observed) observer->entered(tree.notes[at.branch - branches].child(octant));
            if (at.branch->children[octant] == Branch::kHasBranch) {
                // Field by field, which keeps `at` in registers.
                stack[height] = {at.cell, at.gaps, at.branch, at.pending};
                height += at.pending != 0 ? 1 : 0;
                at.cell = at.cell.octant(octant);
                at.branch = branches + at.branch->branch_of(octant);
                arrived = true;
                continue;
            }
            list = at.branch->list_of(octant);
        }
        visits.triangles += list.triangles;
        test_list<Observed>(tree, list, probe, observer);
        at.pending &= ordered[bits(at.gaps <= probe.limit())];
    }
}

template <class Probe>
[[gnu::always_inline]] inline Visits traverse(const PackedOctree& tree, Probe& probe, QueryObserver* observer) {
    return observer == nullptr ? walk<false>(tree, probe, observer) : walk<true>(tree, probe, observer);
}

#include "cleave/support/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
