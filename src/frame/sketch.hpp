// Lines, boxes and translucent polygons, drawn over a model.
#pragma once

#include <vector>

#include "cleave/geometry/camera.hpp"
#include "cleave/geometry/clip.hpp"
#include "image/image.hpp"

namespace cleave {

// A line with round caps, which is a dot if its ends coincide. In Sketch::boxes, the ends are opposite corners.
struct Stroke {
    glm::vec3 from;
    glm::vec3 to;
    Colour colour;
    float width;  // in pixels
};

struct FillCorner {
    glm::vec3 position;
    Colour front;  // seen from the side on which the corners run anticlockwise
    Colour back;
};

struct Sketch {
    std::vector<Stroke> boxes;
    std::vector<Stroke> lines;
    std::vector<FillCorner> fills;  // three to a triangle

    void box(const Box& box, Colour colour, float width) { boxes.push_back({box.min, box.max, colour, width}); }
    void line(glm::vec3 from, glm::vec3 to, Colour colour, float width) { lines.push_back({from, to, colour, width}); }
    void dot(glm::vec3 at, Colour colour, float width) { line(at, at, colour, width); }

    void outline(const Polygon& polygon, Colour colour, float width);
    void fill(const Polygon& polygon, Colour front, Colour back);
    void fill(const Box& box, Colour colour);
    // Draws the sphere as three great circles.
    void sphere(const Sphere& sphere, Colour colour, float width);
    void frustum(const Camera& camera, Colour colour);
};

// A box's twelve edges.
std::array<std::array<glm::vec3, 2>, 12> box_edges(const Box& box);

}  // namespace cleave
