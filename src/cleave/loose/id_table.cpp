#include "cleave/loose/id_table.hpp"

#include <cassert>
#include <utility>

namespace cleave {

std::uint32_t IdTable::insert(std::uint32_t id) {
    assert(find(id) == kNoIndex);
    // At half full, most chains hold one record.
    if (2 * size_ >= buckets_.size()) double_buckets();
    if (unused_ == kNoIndex) {
        records_.emplace_back();
        unused_ = static_cast<std::uint32_t>(records_.size() - 1);
    }
    const std::uint32_t index = std::exchange(unused_, records_[unused_].next);
    records_[index] = {.id = id};
    link(index);
    ++size_;
    return index;
}

void IdTable::erase(std::uint32_t index) {
    std::uint32_t* before = &buckets_[bucket_of(records_[index].id)];
    while (*before != index) before = &records_[*before].next;
    *before = std::exchange(records_[index].next, unused_);
    unused_ = index;
    --size_;
}

void IdTable::link(std::uint32_t index) {
    records_[index].next = std::exchange(buckets_[bucket_of(records_[index].id)], index);
}

void IdTable::double_buckets() {
    const auto old = std::exchange(buckets_, std::vector<std::uint32_t>(2 * buckets_.size(), kNoIndex));
    ++bits_;
    mask_ = 2 * mask_ + 1;
    for (std::uint32_t index : old) {
        while (index != kNoIndex) link(std::exchange(index, records_[index].next));
    }
}

}  // namespace cleave
