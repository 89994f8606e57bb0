// The one traversal of a PackedOctree, which every query shares. For kernels only.
//
// The walk is depth first and near to far, for one query at a time. The eight lanes of a vector hold a node's eight
// children, so one box test gives the set of children that the query meets, and the distance to each. That set needs no
// sorting. Octants are numbered with a bit for each axis, and a ray only ever crosses a dividing plane in one
// direction. So if `first` has a bit set for each axis along which the ray runs backward, then first ^ 0, first ^ 1,
// ..., first ^ 7 is a near-to-far order. A table renumbers the set into that order, and the lowest bit set is then
// always the next child. In two dimensions:
//
//   +-------+-------+        The ray runs toward -x and +y, so first = 1.
//   |  2  ^ |  3    |
//   |      \|       |        turn                   0  1  2  3
//   +-------\-------+        octant = turn ^ first  1  0  3  2
//   |  0    |\ 1    |
//   |       | \     |        Any such ray meets its octants in that order, though never all of them.
//   +-------+--\----+
//
// A stack entry is a whole node: its children still to visit, and the distance to each. A triangle may reach beyond the
// cell that lists it, so a hit does not end the walk. It lowers the query's limit, and after each leaf and each pop one
// comparison drops all the pending children that are now too far. Nodes do not store their cells: the walk carries the
// current cell along and halves it on the way down.
//
// A probe is the query's own part of this. Boxes are measured from the root's corner, so it pads them by a margin in
// which the root's coordinates count. A probe has:
//   first_octant()                  `first`, as above
//   meets(branch, cell, distances)  gives a mask of the children that it may meet, and writes the distance to each
//   limit()                         the largest distance at which a child still matters
//   test(blocks, count)             tests up to kMaxTrianglesPerTest triangles
// A probe whose exact test is slow has these two in place of the last, so that it skips triangles that it has tested:
//   mailbox()                       see mailbox.hpp
//   test(block, lanes)              tests the triangles of one block whose bits are set
// A probe that has no direction to order the octants by sets kNearestFirst, and its children are taken by distance.
#pragma once

#include <cassert>

#include "cleave/octree/cells.hpp"
#include "cleave/octree/queries.hpp"
#include "cleave/octree/query/packed.hpp"
#include "cleave/query/block_tests.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"

inline constexpr std::uint32_t kMaxTrianglesPerTest = 64;

// A Branch's cell, measured in the root's quantisation steps.
struct CellLanes {
    Vector4 origin_and_step;  // xyz is the minimum corner, and w is the size of this cell's own step

    CellLanes octant(unsigned which) const {
        // In this cell's steps: the corner moves by half the cell along some axes, and the step halves.
        constexpr float kH = Branch::kSteps / 2.0F;
        static constexpr float kChanges[8][4] = {{0, 0, 0, -0.5F},   {kH, 0, 0, -0.5F},  {0, kH, 0, -0.5F},
                                                 {kH, kH, 0, -0.5F}, {0, 0, kH, -0.5F},  {kH, 0, kH, -0.5F},
                                                 {0, kH, kH, -0.5F}, {kH, kH, kH, -0.5F}};
        return {origin_and_step + broadcast4<3>(origin_and_step) * load_vector4(kChanges[which])};
    }

    // The minimum (end 0) or maximum (end 1) of each child's bounds along an axis, relative to a point.
    template <int Axis>
    Floats bound_from(const Branch& branch, unsigned end, Vector4 point) const {
        return to_floats(load_widened(branch.bounds[end][Axis])) * broadcast<3>(origin_and_step) +
               broadcast<Axis>(origin_and_step - point);
    }
};

// of[first][set] is a set of octants renumbered into visiting order: bit `turn` stands for octant `turn ^ first`.
struct OctantOrders {
    Octants of[8][256] = {};

    constexpr OctantOrders() {
        for (unsigned first = 0; first < 8; ++first) {
            for (unsigned set = 0; set < 256; ++set) {
                for (unsigned turn = 0; turn < 8; ++turn)
                    of[first][set] |= static_cast<Octants>((set >> (turn ^ first) & 1U) << turn);
            }
        }
    }
};
inline constexpr OctantOrders kOctantOrders;

template <class Probe>
concept HasMailbox = requires(Probe& probe) { probe.mailbox(); };

// Gives a node's triangles to the probe, and returns how many it tested.
template <bool Observed, class Probe>
CLEAVE_ALWAYS_INLINE inline std::uint32_t test_list(const PackedOctree& tree, TriangleList list, Probe& probe,
                                                    QueryObserver* observer) {
    const TriangleBlock* blocks = tree.blocks.data() + list.first_block;
    if constexpr (HasMailbox<Probe>) {
        std::uint32_t tested = 0;
        for (std::uint32_t done = 0; done < list.triangles; done += 8) {
            const TriangleBlock& block = blocks[done / 8];
            const unsigned lanes = probe.mailbox().mark({block.ids, std::min(list.triangles - done, 8U)});
            if (lanes == 0) continue;
            if constexpr (Observed) {
                for (unsigned rest = lanes; rest != 0; rest &= rest - 1)
                    observer->tested(block.ids[std::countr_zero(rest)]);
            }
            probe.test(block, lanes);
            tested += count_lanes(lanes);
        }
        return tested;
    } else {
        if constexpr (Observed) {
            for (std::uint32_t i = 0; i < list.triangles; ++i) observer->tested(blocks[i / 8].ids[i % 8]);
        }
        for (std::uint32_t done = 0; done < list.triangles; done += kMaxTrianglesPerTest)
            probe.test(blocks + done / 8, std::min(list.triangles - done, kMaxTrianglesPerTest));
        return list.triangles;
    }
}

// A Branch that is being visited.
struct StackEntry {
    CellLanes cell;
    Floats distances;  // to each child
    const Branch* branch;
    unsigned pending;  // the children still to visit, renumbered by kOctantOrders
};

// Tells the observer the outcome of the box test for each child of a node that has just been entered.
template <class Probe>
void report_children(const PackedOctree& tree, const Probe& probe, const StackEntry& node, unsigned met,
                     QueryObserver& observer) {
    const BranchColdData& ids = tree.cold_data[node.branch - tree.branches.data()];
    for (unsigned octant = 0; octant < 8; ++octant) {
        if (node.branch->children[octant] == 0) continue;
        float distance = (met >> octant & 1U) != 0 ? node.distances[octant] : kInfinity;
        if constexpr (requires { probe.true_distance(distance); }) distance = probe.true_distance(distance);
        observer.box_tested(ids.child(octant), distance);
    }
}

// The pending child to visit next, as its bit in StackEntry::pending.
template <class Probe>
CLEAVE_ALWAYS_INLINE inline unsigned next_turn(unsigned pending, Floats distances) {
    unsigned turn = std::countr_zero(pending);
    if constexpr (requires { Probe::kNearestFirst; }) {
        for (; pending != 0; pending &= pending - 1) {
            const int other = std::countr_zero(pending);
            turn = distances[other] < distances[static_cast<int>(turn)] ? other : turn;
        }
    }
    return turn;
}

// The loop has one call of test_list(), for a node's own triangles and a leaf's alike, so that it is inlined only once.
template <bool Observed, class Probe>
CLEAVE_ALWAYS_INLINE inline Visits walk(const PackedOctree& tree, Probe& probe, QueryObserver* observer) {
    const unsigned first = probe.first_octant();
    const Octants* ordered = kOctantOrders.of[first];
    const Branch* const branches = tree.branches.data();
    StackEntry stack[kDeepestOctree + 2];
    std::size_t height = 0;
    Visits visits;

    // The first Branch is the root's parent, whose cell is twice the root's size.
    StackEntry node{{vector4(0, 0, 0, 2)}, {}, branches};
    for (bool just_entered = true;;) {
        TriangleList list{};
        if (just_entered) {
            // Waiting to learn which child is next would delay its load by the box test and a branch misprediction.
            for (std::uint32_t i = 0; i < Branch::kPrefetchedChildren; ++i)
                simd::prefetch(branches + node.branch->first_branch + i);
            const Ints met = probe.meets(*node.branch, node.cell, node.distances);
            node.pending = ordered[bits(met & (load_widened(node.branch->children) > 0))];
            if constexpr (Observed) report_children(tree, probe, node, bits(met), *observer);
            just_entered = false;
            if (!node.branch->has_own) continue;
            list = tree.cold_data[node.branch - branches].own;
        } else {
            while (node.pending == 0) {
                if (height == 0) return visits;
                const StackEntry& parent = stack[--height];
                node = {parent.cell, parent.distances, parent.branch,
                        parent.pending & ordered[bits(parent.distances <= probe.limit())]};
            }
            const unsigned turn = next_turn<Probe>(node.pending, node.distances);
            const unsigned octant = turn ^ first;
            node.pending ^= 1U << turn;
            ++visits.nodes;
            if constexpr (Observed) observer->entered(tree.cold_data[node.branch - branches].child(octant));
            if (node.branch->children[octant] == Branch::kHasBranch) {
                assert(height < std::size(stack));
                // Copying field by field keeps `node` in registers. An entry with nothing pending is not kept.
                stack[height] = {node.cell, node.distances, node.branch, node.pending};
                height += node.pending != 0 ? 1 : 0;
                node.cell = node.cell.octant(octant);
                node.branch = branches + node.branch->branch_of(octant);
                just_entered = true;
                continue;
            }
            list = node.branch->list_of(octant);
        }
        visits.triangles += test_list<Observed>(tree, list, probe, observer);
        node.pending &= ordered[bits(node.distances <= probe.limit())];
    }
}

template <class Probe>
CLEAVE_ALWAYS_INLINE inline Visits traverse(const PackedOctree& tree, Probe& probe, QueryObserver* observer) {
    return observer == nullptr ? walk<false>(tree, probe, observer) : walk<true>(tree, probe, observer);
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
