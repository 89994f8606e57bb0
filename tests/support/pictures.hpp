#pragma once

#include <cstdlib>

#include "image/image.hpp"

namespace cleave::testing {

// The share of pixels that plainly differ, leaving out so many rows at the top and at the bottom. 1 if the sizes do.
inline double difference(const Image& a, const Image& b, int margin = 0) {
    if (a.size != b.size) return 1;
    double differing = 0;
    for (int y = margin; y < a.size.y - margin; ++y) {
        for (int x = 0; x < a.size.x; ++x) {
            const glm::ivec4 gap = glm::ivec4(a.at(x, y)) - glm::ivec4(b.at(x, y));
            if (std::abs(gap.r) > 12 || std::abs(gap.g) > 12 || std::abs(gap.b) > 12) ++differing;
        }
    }
    return differing / a.size.x / (a.size.y - 2 * margin);
}

}  // namespace cleave::testing
