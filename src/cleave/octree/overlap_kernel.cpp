// The separating axes of Akenine-Möller, "Fast 3D triangle-box overlap testing", 2001, for eight triangles against the
// eight octants of a cell. The octants are of one size, so along each axis they differ only in where their centres
// fall.
#include <cmath>

#include "cleave/octree/octant_kernel.hpp"
#include "cleave/octree/triangle_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/support/kernel_begin.inc"
namespace {

// An octant, with the cell's centre as the origin and the cell's size as the unit, so that no product overflows.
struct OctantShape {
    float offset[3];  // of its centre, either way
    float reach[3];   // half its size, with the slack
};

// Where along an axis the centre of an octant that touches the triangle may fall.
struct AxisSpan {
    Floats low;
    Floats high;

    AxisSpan(Floats least, Floats most, Floats reach) {
        // Keeps an axis so short that its products underflow from separating anything.
        const Floats padded = reach + std::numeric_limits<float>::min();
        low = least - padded;
        high = most + padded;
    }

    Ints excludes(Floats center) const { return (center < low) | (center > high); }
};

int half_of(int axis, int side) { return side == 0 ? kLowOctants[axis] : 0xFF ^ kLowOctants[axis]; }

// The octants that the triangles' edges keep out, seen along the third axis.
[[gnu::always_inline]] inline Ints outside_edges(const TriangleLanes& triangles, const OctantShape& shape, int u,
                                                 int v) {
    Ints outside[2][2] = {};
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; ++corner) {
        const Floats* from = triangles.corners[corner];
        const Floats* to = triangles.corners[(corner + 1) % 3];
        const Floats* opposite = triangles.corners[(corner + 2) % 3];
        const Floats across_u = to[v] - from[v];
        const Floats across_v = from[u] - to[u];
        const Floats edge = across_u * from[u] + across_v * from[v];
        const Floats tip = across_u * opposite[u] + across_v * opposite[v];
        const AxisSpan span(min(edge, tip), max(edge, tip),
                            abs(across_u) * shape.reach[u] + abs(across_v) * shape.reach[v]);
        const Floats step_u = across_u * shape.offset[u];
        const Floats step_v = across_v * shape.offset[v];
        outside[0][0] |= span.excludes(-(step_u + step_v));
        outside[0][1] |= span.excludes(step_v - step_u);
        outside[1][0] |= span.excludes(step_u - step_v);
        outside[1][1] |= span.excludes(step_u + step_v);
    }
    Ints octants{};
    for (int side_u = 0; side_u < 2; ++side_u) {
        for (int side_v = 0; side_v < 2; ++side_v)
            octants |= outside[side_u][side_v] & (half_of(u, side_u) & half_of(v, side_v));
    }
    return octants;
}

// The octants that the triangles' planes pass by.
Ints off_planes(const TriangleLanes& triangles, const OctantShape& shape) {
    const auto& [a, b, c] = triangles.corners;
    Floats heights[3] = {};
    Floats steps[3];
    Floats reach{};
    for (int axis = 0; axis < 3; ++axis) {
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        const Floats normal = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
        // A sliver's normal is inexact, so every corner is measured along it.
        for (int corner = 0; corner < 3; ++corner) heights[corner] += normal * triangles.corners[corner][axis];
        steps[axis] = normal * shape.offset[axis];
        reach += abs(normal) * shape.reach[axis];
    }
    const AxisSpan span(min(heights[0], min(heights[1], heights[2])), max(heights[0], max(heights[1], heights[2])),
                        reach);
    Ints octants{};
    for (int octant = 0; octant < 4; ++octant) {
        const Floats center =
            ((octant & 1) != 0 ? steps[0] : -steps[0]) + ((octant & 2) != 0 ? steps[1] : -steps[1]) - steps[2];
        octants |= (span.excludes(center) & (1 << octant)) | (span.excludes(-center) & (0x80 >> octant));
    }
    return octants;
}

}  // namespace

void touch_octants(const Mesh& mesh, const TriangleId* ids, std::span<const std::uint32_t> places, const Box& cell,
                   float slack, Octants* octants) {
    const MeshArrays arrays(mesh);
    const glm::vec3 center = cell.center();
    const float scale = 1 / std::max(largest_part(cell.size()) + slack, std::numeric_limits<float>::min());
    OctantShape shape;
    for (int axis = 0; axis < 3; ++axis) {
        shape.offset[axis] = std::max(center[axis] - cell.min[axis], cell.max[axis] - center[axis]) * scale / 2;
        shape.reach[axis] = shape.offset[axis] + slack * scale;
    }

    for (const std::uint32_t place : places) prefetch_corners(arrays, ids[place]);
    for (std::size_t first = 0; first < places.size(); first += 8) {
        const std::array<std::uint32_t, 8> place = next_eight(&places[first], places.size() - first);
        TriangleId eight[8];
        for (int lane = 0; lane < 8; ++lane) eight[lane] = ids[place[lane]];
        TriangleLanes triangles = gather_triangles(arrays, eight);

        Ints missed{};
        for (int axis = 0; axis < 3; ++axis) {
            missed |= (triangles.low(axis) > center[axis]) & half_of(axis, 0);
            missed |= (triangles.high(axis) < center[axis]) & half_of(axis, 1);
            for (auto& corner : triangles.corners) corner[axis] = (corner[axis] - center[axis]) * scale;
        }
        missed |= outside_edges(triangles, shape, 0, 1) | outside_edges(triangles, shape, 1, 2) |
                  outside_edges(triangles, shape, 2, 0) | off_planes(triangles, shape);
        for (int lane = 0; lane < 8; ++lane) octants[place[lane]] = static_cast<Octants>(~missed[lane]);
    }
}

#include "cleave/support/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
