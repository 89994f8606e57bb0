// Lookup tables for sets of lanes. A set is a number below 256, in which bit i stands for lane i.
#pragma once

#include <cstdint>

namespace cleave::simd {

struct LaneSets {
    std::uint8_t members[256][8] = {};  // in ascending order, then zeros
    std::uint8_t size[256] = {};        // SSE2 has no instruction that counts bits

    constexpr LaneSets() {
        for (unsigned set = 0; set < 256; ++set) {
            for (std::uint8_t lane = 0; lane < 8; ++lane) {
                if ((set >> lane & 1U) != 0) members[set][size[set]++] = lane;
            }
        }
    }
};
inline constexpr LaneSets kLaneSets;

}  // namespace cleave::simd
