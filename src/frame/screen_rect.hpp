#pragma once

#include <glm/vec2.hpp>

namespace cleave {

// A rectangle of a window or a picture. Its corner is the top left one.
struct ScreenRect {
    glm::vec2 corner{0};
    glm::vec2 size{0};

    glm::vec2 end() const { return corner + size; }
};

}  // namespace cleave
