#include "frame/sketch.hpp"

#include <numbers>

#include "frame/palette.hpp"

namespace cleave {
namespace {

// Returns a corner of the box. The three flags choose the high side along `axis` and the next two axes, cyclically.
glm::vec3 corner_from(const Box& box, int axis, bool first, bool second, bool third) {
    glm::vec3 corner = box.min;
    for (const bool high : {first, second, third}) {
        if (high) corner[axis] = box.max[axis];
        axis = (axis + 1) % 3;
    }
    return corner;
}

}  // namespace

void Sketch::outline(const Polygon& polygon, Colour colour, float width) {
    for (std::size_t i = 0; i < polygon.size(); ++i) line(polygon[i], polygon[(i + 1) % polygon.size()], colour, width);
}

void Sketch::fill(const Polygon& polygon, Colour front, Colour back) {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        for (const glm::vec3 corner : {polygon[0], polygon[i - 1], polygon[i]}) fills.push_back({corner, front, back});
    }
}

void Sketch::fill(const Box& box, Colour colour) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool high : {false, true}) {
            fill({corner_from(box, axis, high, false, false), corner_from(box, axis, high, true, false),
                  corner_from(box, axis, high, true, true), corner_from(box, axis, high, false, true)},
                 colour, colour);
        }
    }
}

void Sketch::sphere(const Sphere& sphere, Colour colour, float width) {
    constexpr int kSegments = 40;
    for (int axis = 0; axis < 3; ++axis) {
        Polygon circle(kSegments, glm::dvec3(sphere.center));
        for (int i = 0; i < kSegments; ++i) {
            const double angle = 2 * std::numbers::pi * i / kSegments;
            circle[i][axis] += sphere.radius * std::cos(angle);
            circle[i][(axis + 1) % 3] += sphere.radius * std::sin(angle);
        }
        outline(circle, colour, width);
    }
}

void Sketch::frustum(const Camera& camera, Colour colour) {
    const auto corners_at = [&](double depth) {
        return Polygon{camera.point_at({-1, -1}, depth), camera.point_at({1, -1}, depth),
                       camera.point_at({1, 1}, depth), camera.point_at({-1, 1}, depth)};
    };
    const Polygon near_end = corners_at(camera.near_distance);
    const Polygon far_end = corners_at(camera.far_distance);
    outline(near_end, colour, 1.5F);
    outline(far_end, colour, 1.5F);
    const Colour side = faded(colour, 0.035F);
    for (std::size_t i = 0; i < 4; ++i) {
        line(near_end[i], far_end[i], colour, 1.5F);
        fill({near_end[i], far_end[i], far_end[(i + 1) % 4], near_end[(i + 1) % 4]}, side, side);
    }
    if (!camera.orthographic) dot(camera.eye, colour, 9);
}

std::array<std::array<glm::vec3, 2>, 12> box_edges(const Box& box) {
    std::array<std::array<glm::vec3, 2>, 12> edges{};
    for (int i = 0; i < 12; ++i) {
        const bool second = (i & 1) != 0;
        const bool third = (i & 2) != 0;
        edges[i] = {corner_from(box, i / 4, false, second, third), corner_from(box, i / 4, true, second, third)};
    }
    return edges;
}

}  // namespace cleave
