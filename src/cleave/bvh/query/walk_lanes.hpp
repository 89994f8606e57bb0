// The one traversal of a PackedBvh, which every query shares. For kernels only.
//
// The walk is depth first. On entering a node it tests the boxes of all eight children at once. It goes on into one
// that the query meets, and pushes the others with their distances. A hit lowers the query's limit, and whatever waits
// beyond that is dropped when its turn comes.
//
// Distances are compared as integers, which is quicker. The bits of floats that are not negative are in the same order
// as the floats, and those of a negative float are a negative integer.
//
// A probe is the query's own part of this. It has:
//   misses(node, distances)   gives a mask of the children that it cannot meet, and writes the distance to each
//   limit()                   the largest distance at which a child still matters; never -0
//   test(block, lanes)        tests the triangles of a LeafBlock
//   kOrder                    the ChildOrder that suits it
#pragma once

#include <cassert>

#include "cleave/bvh/query/packed.hpp"
#include "cleave/query/block_tests.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"

// The order in which a query takes the children that it meets.
enum class ChildOrder : std::uint8_t {
    // From the last lane down, which costs nothing. It also puts large triangles first, and they block the most rays.
    any,
    // The nearest, and then the others in any order. A ray seldom meets more than two, so sorting would spare about a
    // twentieth of its visits, and take longer than they do.
    nearest_first,
    by_distance,
};

// The lane of the child to enter now. It is some lane even if `met` is empty.
template <ChildOrder Order>
CLEAVE_ALWAYS_INLINE inline unsigned first_child(unsigned met, Ints distances, Ints missed) {
    if constexpr (Order == ChildOrder::any) return 31 - std::countl_zero(met | 1U);
    return least_lane(distances | missed);
}

// The children that wait for their turn. Whoever uses it keeps its height, which starts at 1.
struct WaitingChildren {
    // Each level leaves at most seven waiting, and a push writes eight lanes however many it keeps.
    static constexpr std::size_t kCapacity = 7 * kDeepestBvh + 8;

    std::uint32_t distances[kCapacity];
    std::uint32_t links[kCapacity];

    // The entry at the bottom is within any limit, so popping needs no other test for an empty stack.
    WaitingChildren() {
        distances[0] = 1U << 31;
        links[0] = Link::kEnd;
    }

    // Pushes the children in the first `count` lanes that `order` names, and returns the new height.
    CLEAVE_ALWAYS_INLINE std::size_t push(std::size_t height, const WideNode& node, Ints to_children, Ints order,
                                          unsigned count) {
        assert(height + 8 <= kCapacity);
        store(distances + height, permute(to_children, order));
        store(links + height, permute(load(node.links), order));
        return height + count;
    }
};

// The lanes of a set, farthest first.
inline Ints farthest_first(unsigned set, Ints distances) {
    std::uint32_t order[8] = {};
    for (unsigned left = set; left != 0; left &= left - 1) {
        // A lane's place is the number of those that are farther, or as far and before it.
        const int lane = std::countr_zero(left);
        const unsigned ahead =
            bits(distances > distances[lane]) | (bits(distances >= distances[lane]) & ((1U << lane) - 1));
        order[count_lanes(ahead & set)] = static_cast<std::uint32_t>(lane);
    }
    return load(order);
}

// Starts to load a node, or most of a leaf.
CLEAVE_ALWAYS_INLINE inline void prefetch_target(const std::byte* memory, Link link) {
    constexpr std::size_t kCacheLine = 64;
    CLEAVE_UNROLL(4)
    for (std::size_t offset = 0; offset < sizeof(WideNode); offset += kCacheLine)
        simd::prefetch(memory + link.bits + offset);
}

// Tells the observer the outcome of the box test for each child of a node that has just been entered.
inline void report_children(const WideNode& node, Ints distances, Ints missed, QueryObserver& observer) {
    for (int lane = 0; lane < 8 && node.binary_ids[lane] != kNoNode; ++lane)
        observer.box_tested(node.binary_ids[lane],
                            missed[lane] != 0 ? kInfinity : std::bit_cast<float>(distances[lane]));
}

// Gives a block's triangles to the probe, and returns their number.
template <bool Observed, class Probe>
CLEAVE_ALWAYS_INLINE inline std::uint32_t test_block(const LeafBlock& block, Probe& probe, QueryObserver* observer) {
    if constexpr (Observed) {
        for (std::size_t lane = 0; lane < block.count; ++lane) observer->tested(block.id(static_cast<int>(lane)));
    }
    probe.test(block, block.lanes());
    return static_cast<std::uint32_t>(block.count);
}

// The same for a leaf of several blocks. The default settings make none, so it is kept out of the walk's loop.
template <bool Observed, class Probe>
CLEAVE_NOINLINE std::uint32_t test_long_leaf(const std::byte* leaf, Probe& probe, QueryObserver* observer) {
    std::uint32_t count = 0;
    std::memcpy(&count, leaf, sizeof count);
    const auto* const rows = reinterpret_cast<const float*>(leaf + Link::kAlignment);
    std::uint32_t tested = 0;
    do {
        const LeafBlock block{rows + tested * LeafBlock::kRows, std::min(count - tested, kTrianglesPerBlock)};
        tested += test_block<Observed>(block, probe, observer);
    } while (tested < count && probe.limit() >= 0);
    return tested;
}

template <bool Observed, class Probe>
CLEAVE_ALWAYS_INLINE inline Visits walk(const PackedBvh& tree, Probe& probe, QueryObserver* observer) {
    const std::byte* const memory = tree.memory.data();
    WaitingChildren waiting;
    std::size_t height = 1;
    [[maybe_unused]] NodeId waiting_ids[WaitingChildren::kCapacity];
    [[maybe_unused]] NodeId binary_id = 0;
    Visits visits;
    for (Link link = tree.root; link.kind() != Link::kEnd;) {
        ++visits.nodes;
        if constexpr (Observed) observer->entered(binary_id);
        if (link.kind() == Link::kNode) {
            const WideNode& node = tree.node(link);
            Ints distances;
            Ints missed = probe.misses(node, distances);
            if constexpr (Observed) {
                missed |= load(node.binary_ids) < 0;
                report_children(node, distances, missed, *observer);
            }
            if (const unsigned met = bits(missed) ^ 0xFFU; met != 0) {
                const unsigned first = first_child<Probe::kOrder>(met, distances, missed);
                const unsigned others = met ^ 1U << first;
                const Ints order =
                    Probe::kOrder == ChildOrder::by_distance ? farthest_first(others, distances) : lanes_in(others);
                if constexpr (Observed) {
                    store(waiting_ids + height, permute(load(node.binary_ids), order));
                    binary_id = node.binary_ids[first];
                }
                // Whether it is a node or a leaf is hard to predict, and its load need not wait for that.
                link = {node.links[first]};
                prefetch_target(memory, link);
                height = waiting.push(height, node, distances, order, count_lanes(others));
                prefetch_target(memory, {waiting.links[height - 1]});
                continue;
            }
        } else if (link.kind() == Link::kLongLeaf) {
            visits.triangles += test_long_leaf<Observed>(tree.target(link), probe, observer);
        } else {
            visits.triangles += test_block<Observed>(tree.block(link), probe, observer);
        }
        const auto limit = std::bit_cast<std::int32_t>(probe.limit());
        while (static_cast<std::int32_t>(waiting.distances[--height]) > limit) continue;
        link = {waiting.links[height]};
        if constexpr (Observed) binary_id = height > 0 ? waiting_ids[height] : kNoNode;
    }
    return visits;
}

template <class Probe>
CLEAVE_ALWAYS_INLINE inline Visits traverse(const PackedBvh& tree, Probe& probe, QueryObserver* observer) {
    return observer == nullptr ? walk<false>(tree, probe, observer) : walk<true>(tree, probe, observer);
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
