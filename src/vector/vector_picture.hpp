// A picture as flat shapes, with nothing left of its depth. Lengths are in pixels.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/image.hpp"

namespace cleave {

using Polyline = std::vector<glm::dvec2>;

// Coordinates need be written no more finely than this.
inline constexpr double kVectorStepsInPixel = 100;

struct VectorFill {
    struct Gradient {
        glm::dvec2 from;
        glm::dvec2 to;
        Colour from_colour;
        Colour to_colour;
    };
    std::vector<Polyline> rings;  // a hole runs the other way round
    Colour colour;
    std::optional<Gradient> gradient;  // replaces the colour, but not its alpha
    bool abuts = true;                 // it is part of a surface, and no seam may show between it and its neighbours
};

// The lines of one pen, which has a round tip. A line whose two points coincide is a dot.
struct VectorStrokes {
    Colour colour;
    float width;
    std::vector<Polyline> lines;
};

// Pixels, stretched over a rectangle.
struct VectorImage {
    Image image;
    glm::dvec2 corner;
    glm::dvec2 size;
};

// Its parts are drawn in the order of the fields.
struct VectorGroup {
    std::string name;
    std::vector<VectorFill> tiles;  // opaque, and none overlaps another
    std::vector<VectorFill> fills;
    std::optional<VectorImage> image;
    std::vector<VectorStrokes> strokes;
};

struct VectorPane {
    glm::ivec2 corner;  // the top left, from which the groups' coordinates are measured
    glm::ivec2 size;
    std::vector<VectorGroup> groups;  // later ones cover earlier ones
};

// A rectangle behind the panes.
struct VectorBackdrop {
    std::string name;
    glm::ivec2 corner;
    glm::ivec2 size;
    Colour top;
    Colour bottom;
};

struct VectorPicture {
    std::vector<VectorBackdrop> backdrops;
    std::vector<VectorPane> panes;
    bool line_drawing = false;
};

}  // namespace cleave
