#pragma once

#include <cstdint>
#include <vector>

#include "cleave/geometry/traversal.hpp"

namespace cleave {

inline constexpr std::uint32_t kNoIndex = ~std::uint32_t{0};

// Where one object of a loose octree is.
struct LooseRecord {
    std::uint32_t id = 0;
    std::uint32_t next = kNoIndex;    // the next record in its bucket, or in the free list
    NodeId node = kNoNode;            // the node that holds it
    std::uint32_t slot = kNoIndex;    // in the SpherePool
    std::uint32_t queued = kNoIndex;  // its place among the queued updates
};

// A hash table of records, by id. A record keeps its index until it is erased.
//
// Most callers number their objects in runs and update them in that order, so neighbouring ids get neighbouring
// buckets and memory is read in sequence. The table uses chaining, since under open addressing two such runs would pile
// up.
class IdTable {
public:
    // The record's index, or kNoIndex.
    std::uint32_t find(std::uint32_t id) const {
        std::uint32_t index = buckets_[bucket_of(id)];
        while (index != kNoIndex && records_[index].id != id) index = records_[index].next;
        return index;
    }

    // The id must be absent. Returns its record's index.
    std::uint32_t insert(std::uint32_t id);
    void erase(std::uint32_t index);

    LooseRecord& operator[](std::uint32_t index) { return records_[index]; }
    const LooseRecord& operator[](std::uint32_t index) const { return records_[index]; }
    std::size_t size() const { return size_; }

private:
    // The id's high bits choose a starting bucket by Fibonacci hashing, and its low bits count up from there.
    std::uint32_t bucket_of(std::uint32_t id) const {
        const auto start = static_cast<std::uint32_t>((std::uint64_t{id} >> bits_) * 0x9E3779B97F4A7C15U >> 32);
        return (start + id) & mask_;
    }
    void link(std::uint32_t index);
    void double_buckets();

    std::vector<std::uint32_t> buckets_{kNoIndex};
    std::vector<LooseRecord> records_;
    std::uint32_t bits_ = 0;  // there are 2^bits_ buckets
    std::uint32_t mask_ = 0;
    std::uint32_t unused_ = kNoIndex;
    std::size_t size_ = 0;
};

}  // namespace cleave
