// Flat shapes and text that lie over a picture. They are laid out once, and then drawn in the window, into a PNG or as
// SVG.
#pragma once

#include <cmath>
#include <functional>
#include <glm/vec2.hpp>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "image/image.hpp"

namespace cleave {

// Lengths are in pixels, and positions are measured from the picture's top left corner.
struct Drawing {
    // A rectangle with rounded corners, which is a circle if they meet. A colour with no alpha is not drawn.
    struct Plate {
        glm::vec2 corner;
        glm::vec2 size;
        float rounding = 0;
        Colour fill{0};
        Colour rim{0};
    };
    struct Line {
        glm::vec2 from;
        glm::vec2 to;
        Colour colour;
        float width;
    };
    // One line of text, in a box one em high.
    struct Text {
        glm::vec2 at;
        std::string text;
        Colour colour;
        glm::vec2 anchor{0};  // the point of the box that lies at `at`: {0, 0} is its top left, {1, 1} its bottom right
        bool bold = false;
    };
    using Shape = std::variant<Plate, Line, Text>;

    std::string name;           // names its group in an SVG
    std::vector<Shape> shapes;  // later ones cover earlier ones
};

// The height of a line of text at scale 1, in the window and in a figure.
inline constexpr float kFontSize = 16;
inline float font_size(float scale) { return std::round(kFontSize * scale); }

// What a layout needs to know about the font that will draw it.
struct TextMetrics {
    float em;  // the height of a line of text, from the font's ascent to its descent
    std::function<float(std::string_view text, bool bold)> width;

    float line_spacing() const { return std::round(em * 1.2F); }
};

}  // namespace cleave
