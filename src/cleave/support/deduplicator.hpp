#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

namespace cleave {

// A hash set that gives each distinct key an index, in order of first appearance. It is used to weld vertices. Keys are
// compared bytewise, so they must have no padding.
template <class Key>
class Deduplicator {
public:
    std::uint32_t index_of(const Key& key) {
        if (2 * keys_.size() >= slots_.size()) reserve(keys_.size());
        std::uint32_t& slot = slot_for(key);
        if (slot == kFree) {
            slot = static_cast<std::uint32_t>(keys_.size());
            keys_.push_back(key);
        }
        return slot;
    }

    void reserve(std::size_t count) {
        assert(count >= keys_.size());
        slots_.assign(std::bit_ceil(2 * count + 16), kFree);
        for (std::uint32_t i = 0; i < keys_.size(); ++i) slot_for(keys_[i]) = i;
    }

    const std::vector<Key>& keys() const { return keys_; }
    std::vector<Key> take_keys() && { return std::move(keys_); }

private:
    static_assert(sizeof(Key) % sizeof(std::uint32_t) == 0);
    using Words = std::array<std::uint32_t, sizeof(Key) / sizeof(std::uint32_t)>;
    static constexpr std::uint32_t kFree = ~std::uint32_t{0};
    static constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15U;

    static Words words_of(const Key& key) {
        Words words;
        std::memcpy(words.data(), &key, sizeof(Key));
        return words;
    }

    std::uint32_t& slot_for(const Key& key) {
        const Words words = words_of(key);
        std::uint64_t hash = 0;
        for (const std::uint32_t word : words) hash = (std::rotl(hash, 26) ^ word) * kGoldenRatio;
        for (std::size_t at = hash >> 32;; ++at) {
            std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
            if (slot == kFree || std::memcmp(words_of(keys_[slot]).data(), words.data(), sizeof words) == 0)
                return slot;
        }
    }

    std::vector<Key> keys_;
    std::vector<std::uint32_t> slots_;  // indices into keys_; linear probing, at most half full
};

}  // namespace cleave
