#pragma once

#include <bit>
#include <cstdint>
#include <glm/vec3.hpp>
#include <type_traits>

namespace cleave {

// Equal points get equal hashes. The high bits are the best mixed.
template <class Real>
std::uint64_t hash_point(const glm::vec<3, Real>& point, std::uint64_t seed = 0) {
    using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = seed;
    // Adding zero turns -0 into 0, which it equals.
    for (const Real coordinate : {point.x, point.y, point.z})
        hash = (std::rotl(hash, 29) ^ std::bit_cast<Bits>(coordinate + Real{0})) * kGoldenRatio;
    return (hash ^ hash >> 32) * kGoldenRatio;
}

}  // namespace cleave
