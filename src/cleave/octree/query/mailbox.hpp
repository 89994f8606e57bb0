// A mailbox remembers which triangles a query has tested, so that a triangle listed in many cells is not tested in
// each. A mailbox belongs to the query and not to the tree, so threads can share a tree.
#pragma once

#include <array>
#include <cassert>
#include <span>
#include <vector>

#include "cleave/mesh/mesh.hpp"

namespace cleave {

// Fibonacci hashing: spreads keys that are close together over a table of 2^bits slots.
inline std::uint32_t mailbox_slot(std::uint32_t key, int bits) { return key * 0x9E3779B9U >> (32 - bits); }

// A direct-mapped cache of ids, for queries that have no scratch space. A triangle that has been evicted is tested
// again.
class FixedMailbox {
public:
    // Marks up to 32 ids as tested. Bit i of the result is set if ids[i] was not marked before.
    unsigned mark(std::span<const TriangleId> ids) {
        assert(ids.size() <= 32);
        // Many queries reach no triangle, and should not pay for clearing.
        if (!cleared_) slots_.fill(~TriangleId{0});
        cleared_ = true;
        unsigned untested = 0;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            TriangleId& slot = slots_[mailbox_slot(ids[i], kBits)];
            untested |= static_cast<unsigned>(slot != ids[i]) << i;
            slot = ids[i];
        }
        return untested;
    }

private:
    static constexpr int kBits = 10;

    bool cleared_ = false;
    std::array<TriangleId, 1 << kBits> slots_;
};

// A mailbox that never evicts. It is a sparse bit set, stored as a hash table with linear probing. A slot is two words:
// the index of a group of 32 consecutive ids, and a bit for each id in the group. A slot with no bit set is free.
//
// The table starts inside this object. When it outgrows that, it moves to the front of the scratch vector, until this
// object is destroyed. Meanwhile the caller may append to the vector.
class GrowingMailbox {
public:
    explicit GrowingMailbox(std::vector<TriangleId>& scratch) : scratch_(scratch) {}
    GrowingMailbox(const GrowingMailbox&) = delete;
    ~GrowingMailbox() { scratch_.erase(scratch_.begin(), scratch_.begin() + borrowed_words()); }

    // Marks up to 32 ids as tested. Bit i of the result is set if ids[i] was not marked before.
    unsigned mark(std::span<const TriangleId> ids) {
        assert(ids.size() <= 32);
        if (used_slots_ + ids.size() > (std::size_t{1} << bits_) / 2) grow();
        std::uint32_t* const table = bits_ == kFirstBits ? first_table_.data() : scratch_.data();
        const int bits = bits_;
        unsigned untested = 0;
        std::size_t new_slots = 0;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            std::uint32_t* const slot = slot_for(ids[i] / 32, table, bits);
            const std::uint32_t marked = slot[1];
            new_slots += marked == 0 ? 1 : 0;
            untested |= (~marked >> ids[i] % 32 & 1U) << i;
            slot[0] = ids[i] / 32;
            slot[1] = marked | 1U << ids[i] % 32;
        }
        used_slots_ += new_slots;
        return untested;
    }

private:
    static constexpr int kFirstBits = 8;

    // Returns the group's slot, or the free slot where it should be inserted.
    static std::uint32_t* slot_for(std::uint32_t group, std::uint32_t* table, int bits) {
        std::size_t slot = mailbox_slot(group, bits);
        while (table[2 * slot] != group && table[2 * slot + 1] != 0) slot = (slot + 1) % (std::size_t{1} << bits);
        return table + 2 * slot;
    }

    std::ptrdiff_t borrowed_words() const { return bits_ == kFirstBits ? 0 : std::ptrdiff_t{2} << bits_; }

    // Puts a table of four times the size in front of the old one, moves the slots over, and drops the old one.
    void grow() {
        const int bits = bits_ + 2;
        const std::ptrdiff_t words = std::ptrdiff_t{2} << bits;
        scratch_.insert(scratch_.begin(), words, 0);
        const std::uint32_t* old = bits_ == kFirstBits ? first_table_.data() : scratch_.data() + words;
        for (std::size_t word = 0; word < std::size_t{2} << bits_; word += 2) {
            if (old[word + 1] == 0) continue;
            std::uint32_t* const slot = slot_for(old[word], scratch_.data(), bits);
            slot[0] = old[word];
            slot[1] = old[word + 1];
        }
        scratch_.erase(scratch_.begin() + words, scratch_.begin() + words + borrowed_words());
        bits_ = bits;
    }

    std::vector<TriangleId>& scratch_;
    int bits_ = kFirstBits;  // the table has 2^bits_ slots
    std::size_t used_slots_ = 0;
    std::array<std::uint32_t, 2 << kFirstBits> first_table_{};
};

}  // namespace cleave
