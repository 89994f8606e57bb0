#pragma once

#include <cstddef>
#include <glm/vec2.hpp>

namespace cleave {

// A histogram bin: the number of leaves whose value lies in the inclusive `range`.
struct Bin {
    glm::ivec2 range;
    std::size_t leaves = 0;
};

}  // namespace cleave
