// Triangles and segments in screen space, where all visibility is decided. A point's x and y are in pixels from the
// pane's top left corner. Its z is its nearness, which grows toward the eye and is linear across a projected plane.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "cleave/mesh/mesh.hpp"
#include "image/image.hpp"

namespace cleave::vectors {

// Points this many pixels apart, across the picture or along a surface's normal, count as one. That is too little to
// see, and more than the gaps that rounded coordinates leave at T-junctions.
inline constexpr double kContact = 0.05;

// The rounding of projected corners, in pixels, with room to spare.
inline constexpr double kRounding = 5e-5;

inline double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

// A part of a segment, whose start is 0 and whose end is 1.
struct Interval {
    double from = 0;
    double to = 1;

    bool empty() const { return !(from < to); }
    double size() const { return to - from; }
    Interval within(Interval other) const { return {std::max(from, other.from), std::min(to, other.to)}; }

    // Keeps the part in which a linear function, given at 0 and at 1, is not negative.
    void keep_where(double at_start, double at_end) {
        if (at_start < 0 && at_end < 0) {
            *this = {1, 0};
        } else if (at_start < 0) {
            from = std::max(from, at_start / (at_start - at_end));
        } else if (at_end < 0) {
            to = std::min(to, at_start / (at_start - at_end));
        }
    }
};

// Takes `gap` out of disjoint, ascending intervals. A remnant that is shorter than `least` goes with it.
void subtract(std::vector<Interval>& intervals, Interval gap, double least);

struct ScreenSegment {
    glm::dvec3 from;
    glm::dvec3 to;

    glm::dvec3 at(double along) const { return along < 1 ? from + (to - from) * along : to; }
    ScreenSegment part(Interval interval) const { return {at(interval.from), at(interval.to)}; }
    glm::dvec2 run() const { return glm::dvec2(to - from); }
    double length() const { return glm::length(run()); }
    // Returns the part that runs along the other segment in the picture, within `reach`, whatever their depths.
    Interval along(const ScreenSegment& other, double reach) const;
};

// Relates nearness to pixels.
struct DepthScale {
    double focal_length = 0;  // in pixels; 0 if nearness is in pixels already, as in an orthographic view
    double nearest = 1;       // the nearness of the near plane

    // By how much the nearness changes if a point moves toward the eye by the width of a pixel.
    double pixel(double nearness) const { return focal_length > 0 ? nearness / focal_length : 1; }
    // The depth beyond the near plane, in widths of the pixels on the way.
    double depth(double nearness) const;
};

// A projected triangle of a model, or a part of one.
struct Facet {
    std::array<glm::dvec3, 3> corners;  // the inside is where cross(edge, point - corner) is positive
    glm::dvec2 slope{0};                // of its nearness, per pixel
    glm::vec3 normal{0};                // in view space, on the side that is seen
    Colour colour{0};                   // unlit
    TriangleId triangle = 0;            // in its layer's surface
    std::uint32_t instance = 0;
    std::uint16_t layer = 0;
    bool back_face = false;
    bool edge_on = false;  // it has edges, but covers nothing

    // Sets the corners, which may run either way, and what follows from them.
    void place(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c);

    bool opaque() const { return colour.a == 255; }
    ScreenSegment edge(int i) const { return {corners[i], corners[(i + 1) % 3]}; }
    // How much nearer the facet's plane is than the point.
    double nearness_over(const glm::dvec3& point) const {
        return corners[0].z + glm::dot(slope, glm::dvec2(point - corners[0])) - point.z;
    }
    // What nearness_over() gives for a point that lies one pixel behind the plane, measured along its normal.
    double nearness_per_pixel(const glm::dvec3& point, const DepthScale& scale) const {
        return glm::length(slope) + scale.pixel(point.z);
    }
};

// Where a facet lies over or under a segment in the picture.
struct Overlap {
    Interval interval;
    // Whether the facet extends to each side. Left is where cross(segment.run(), point - segment.from) is positive.
    bool left = false;
    bool right = false;
};

// The facet includes what runs along its edges within `reach`.
std::optional<Overlap> overlap(const Facet& facet, const ScreenSegment& segment, double reach);

}  // namespace cleave::vectors
