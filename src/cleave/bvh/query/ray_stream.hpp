// Traces many rays at once. For kernels only.
//
// One ray leaves a processor mostly idle: each step waits for the one before, and whether a node, a leaf or the end
// comes next cannot be predicted. So here a few dozen rays are in flight, each with its own stack, and the work goes in
// rounds. A round takes one step for every ray that is at a node, then for every ray that is at a leaf, and then
// replaces the rays that have ended. The steps within such a run are independent and have hardly a branch, so the
// processor overlaps them. The memory that a ray needs next is fetched while the others have their turns.
//
// Each ray visits exactly what it does in walk_lanes.hpp.
#pragma once

#include <memory>
#include <new>

#include "cleave/bvh/query/ray_probe.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"

inline constexpr unsigned kRaysInFlight = 64;

// Each ray in flight has a slot. This has a bit for each slot.
using SlotMask = std::uint64_t;

// The kind of link in a slot for which no ray is left.
inline constexpr std::uint32_t kVacant = Link::kEnd + 1;

// The probe has the members of a BvhRayProbe.
template <class Probe>
class RayStream {
public:
    using Result = typename Probe::Result;

    RayStream(const PackedBvh& tree, std::span<const Ray> rays, std::span<Result> results)
        : tree_(tree), rays_(rays), results_(results) {}

    void run() {
        for (unsigned slot = 0; slot < kRaysInFlight; ++slot) start(slot);
        for (std::size_t unfinished = rays_.size(); unfinished > 0;) {
            for (SlotMask left = slots_at(Link::kNode, Link::kNode); left != 0;) step_at_node(take_first(left));

            // The exact test has branches, so it gets a run of its own.
            SlotMask undecided = 0;
            for (SlotMask left = slots_at(1, Link::kLongLeaf); left != 0;) {
                const unsigned slot = take_first(left);
                undecided |= SlotMask{step_at_leaf(slot)} << slot;
            }
            while (undecided != 0) test_candidates(take_first(undecided));

            for (SlotMask left = slots_at(Link::kEnd, Link::kEnd); left != 0; --unfinished) {
                const unsigned slot = take_first(left);
                const RayState& state = states_[slot];
                state.probe.write_result(state.visits, results_[state.index]);
                start(slot);
            }
        }
    }

private:
    struct alignas(64) RayState {
        Probe probe;
        std::size_t index;  // into the rays and the results
        Visits visits;
        unsigned candidates = 0;  // the lanes of its leaf that need the exact test
        std::size_t height = 1;
        WaitingChildren waiting;

        CLEAVE_ALWAYS_INLINE RayState(const Ray& ray, std::size_t number) : probe(ray), index(number) {}
    };

    static unsigned take_first(SlotMask& slots) {
        const auto first = static_cast<unsigned>(std::countr_zero(slots));
        slots &= slots - 1;
        return first;
    }

    // The slots whose next link is of a kind from `first` to `last`.
    CLEAVE_ALWAYS_INLINE SlotMask slots_at(std::int32_t first, std::int32_t last) const {
        SlotMask slots = 0;
        for (unsigned slot = 0; slot < kRaysInFlight; slot += 8) {
            const Ints kinds = load(next_ + slot) & static_cast<std::int32_t>(Link::kAlignment - 1);
            slots |= SlotMask{bits((kinds > first - 1) & (kinds < last + 1))} << slot;
        }
        return slots;
    }

    CLEAVE_ALWAYS_INLINE void start(unsigned slot) {
        next_[slot] = started_ < rays_.size() ? tree_.root.bits : kVacant;
        if (started_ == rays_.size()) return;
        new (&states_[slot]) RayState(rays_[started_], started_);
        ++started_;
    }

    // Takes the entry at `top` off the ray's stack, to be followed in its next turn.
    CLEAVE_ALWAYS_INLINE void pop(unsigned slot, RayState& state, std::size_t top) {
        state.height = top;
        next_[slot] = state.waiting.links[top];
        prefetch_target(tree_.memory.data(), {next_[slot]});
    }

    CLEAVE_ALWAYS_INLINE void step_at_node(unsigned slot) {
        RayState& state = states_[slot];
        const WideNode& node = tree_.node({next_[slot]});
        ++state.visits.nodes;
        Ints distances;
        const Ints missed = state.probe.misses(node, distances);
        const unsigned met = bits(missed) ^ 0xFFU;
        const unsigned first = first_child<Probe::kOrder>(met, distances, missed);
        const unsigned others = met & ~(1U << first);
        const std::size_t top =
            state.waiting.push(state.height, node, distances, lanes_in(others), count_lanes(others));
        // The first child goes on top even if there is none, and is then passed over.
        state.waiting.links[top] = node.links[first];
        pop(slot, state, top - (met == 0 ? 1 : 0));
    }

    // Returns whether any triangle needs the exact test. If none does, the ray moves on.
    CLEAVE_ALWAYS_INLINE bool step_at_leaf(unsigned slot) {
        RayState& state = states_[slot];
        const Link leaf{next_[slot]};
        ++state.visits.nodes;
        if (leaf.kind() == Link::kLongLeaf) {
            state.visits.triangles += test_long_leaf<false>(tree_.target(leaf), state.probe, nullptr);
            pop(slot, state, drop_beyond_limit(state) - 1);
            return false;
        }
        const LeafBlock block = tree_.block(leaf);
        state.visits.triangles += leaf.kind();
        state.candidates = state.probe.candidates(block) & block.lanes();
        // In the same way, the leaf goes back on top.
        state.waiting.links[state.height] = leaf.bits;
        pop(slot, state, state.height - (state.candidates == 0 ? 1 : 0));
        return state.candidates != 0;
    }

    CLEAVE_ALWAYS_INLINE void test_candidates(unsigned slot) {
        RayState& state = states_[slot];
        state.probe.test_exactly(tree_.block({next_[slot]}), state.candidates);
        pop(slot, state, drop_beyond_limit(state) - 1);
    }

    // Drops at once all that waits beyond the ray's limit, so that popping need not check it. Returns the new height.
    CLEAVE_ALWAYS_INLINE static std::size_t drop_beyond_limit(RayState& state) {
        WaitingChildren& waiting = state.waiting;
        const auto limit = std::bit_cast<std::int32_t>(state.probe.limit());
        const std::size_t height = state.height;
        std::size_t kept = 0;
        for (std::size_t first = 0; first < height; first += 8) {
            const Ints distances = load(waiting.distances + first);
            const Ints in_use = lanes_in(0xFF) < static_cast<std::int32_t>(height - first);
            const unsigned near = bits((distances <= limit) & in_use);
            store(waiting.distances + kept, permute(distances, lanes_in(near)));
            store(waiting.links + kept, permute(load(waiting.links + first), lanes_in(near)));
            kept += count_lanes(near);
        }
        return kept;
    }

    const PackedBvh& tree_;
    std::span<const Ray> rays_;
    std::span<Result> results_;
    std::size_t started_ = 0;
    std::uint32_t next_[kRaysInFlight];  // the Link that the ray in each slot follows next
    Buffer<RayState> states_{kRaysInFlight};
};

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
