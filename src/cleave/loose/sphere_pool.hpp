#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "cleave/geometry/shapes.hpp"
#include "cleave/loose/id_table.hpp"
#include "cleave/simd/compiler.hpp"

namespace cleave {

// One node's objects: a chain of blocks, all full but the first.
struct SphereChain {
    std::uint32_t first_block = kNoIndex;
    std::uint32_t count = 0;
};

// Every node's spheres and ids, in blocks that a vector instruction tests at once. A slot is a block's index times
// kWidth, plus a lane. Emptied blocks are used again, so memory follows the most objects that there ever were.
class SpherePool {
public:
    static constexpr std::uint32_t kWidth = 8;

    // A sphere's four floats are stored together, so that moving it touches one cache line.
    struct alignas(128) Spheres : std::array<Sphere, kWidth> {};
    struct alignas(32) Ids : std::array<std::uint32_t, kWidth> {};

    // Returns the slot.
    std::uint32_t push(SphereChain& chain, std::uint32_t id, const Sphere& sphere) {
        const std::uint32_t lane = chain.count % kWidth;
        if (lane == 0) {
            if (unused_ == kNoIndex) grow();
            const std::uint32_t block = std::exchange(unused_, next_[unused_]);
            next_[block] = std::exchange(chain.first_block, block);
        }
        ++chain.count;
        const std::uint32_t slot = chain.first_block * kWidth + lane;
        ids_[chain.first_block][lane] = id;
        set(slot, sphere);
        return slot;
    }

    // Moves the chain's newest object into the slot, and returns its id. That may be the erased object itself.
    std::uint32_t erase(SphereChain& chain, std::uint32_t slot) {
        const std::uint32_t block = chain.first_block;
        const std::uint32_t lane = --chain.count % kWidth;
        const std::uint32_t id = ids_[block][lane];
        ids_[slot / kWidth][slot % kWidth] = id;
        set(slot, spheres_[block][lane]);
        if (lane == 0) {
            chain.first_block = std::exchange(next_[block], unused_);
            unused_ = block;
        }
        return id;
    }

    void set(std::uint32_t slot, const Sphere& sphere) { spheres_[slot / kWidth][slot % kWidth] = sphere; }

    const Spheres& spheres(std::uint32_t block) const { return spheres_[block]; }
    const Ids& ids(std::uint32_t block) const { return ids_[block]; }
    void prefetch_slot(std::uint32_t slot) const { simd::prefetch(&spheres_[slot / kWidth][slot % kWidth]); }
    void prefetch_ids(std::uint32_t block) const { simd::prefetch(&ids_[block]); }
    void prefetch_spheres(std::uint32_t block) const {
        simd::prefetch(&spheres_[block].front());
        simd::prefetch(&spheres_[block].back());
    }
    // It includes the free blocks, so that a test can see that they are used again.
    std::size_t block_count() const { return next_.size(); }

    // A step along a chain: a block, and how many of its lanes are in use.
    struct Link {
        std::uint32_t block;
        std::uint32_t used;

        explicit operator bool() const { return block != kNoIndex; }
    };
    static Link first(const SphereChain& chain) { return {chain.first_block, (chain.count - 1) % kWidth + 1}; }
    Link next(Link link) const { return {next_[link.block], kWidth}; }

private:
    void grow() {
        spheres_.resize(next_.size() + 1);
        ids_.resize(next_.size() + 1);
        next_.push_back(kNoIndex);
        unused_ = static_cast<std::uint32_t>(next_.size() - 1);
    }

    // Spheres and ids are stored separately, because a node that is wholly visible needs only its ids.
    std::vector<Spheres> spheres_;
    std::vector<Ids> ids_;
    std::vector<std::uint32_t> next_;  // for each block, the next in its chain or in the free list
    std::uint32_t unused_ = kNoIndex;
};

}  // namespace cleave
