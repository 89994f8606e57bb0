#pragma once

#include <cmath>
#include <cstdint>
#include <glm/vec3.hpp>
#include <numbers>

namespace cleave {

// SplitMix64 (Steele, Lea and Flood, 2014). Unlike <random>'s distributions, a seed means the same on every platform.
// Give each draw a statement of its own: compilers evaluate operands and arguments in different orders.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
        return z ^ (z >> 31);
    }

    std::uint32_t below(std::uint32_t bound) { return static_cast<std::uint32_t>(((next() >> 32) * bound) >> 32); }
    float unit() { return static_cast<float>(next() >> 40) * 0x1p-24F; }
    float between(float low, float high) { return low + (high - low) * unit(); }
    glm::vec3 between(glm::vec3 low, glm::vec3 high) {
        glm::vec3 point;
        for (int axis = 0; axis < 3; ++axis) point[axis] = between(low[axis], high[axis]);
        return point;
    }

    // The sine and cosine may round differently on another platform.
    glm::vec3 direction() {
        const float z = between(-1, 1);
        const float angle = between(0, 2 * std::numbers::pi_v<float>);
        const float radius = std::sqrt(1 - z * z);
        return {radius * std::cos(angle), radius * std::sin(angle), z};
    }

    // Marsaglia, "Choosing a point from the surface of a sphere", 1972. It gives the same bits everywhere.
    glm::vec3 portable_direction() {
        for (;;) {
            const float x = between(-1, 1);
            const float y = between(-1, 1);
            const float square = x * x + y * y;
            if (square >= 1) continue;
            const float scale = 2 * std::sqrt(1 - square);
            return {x * scale, y * scale, 1 - 2 * square};
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace cleave
