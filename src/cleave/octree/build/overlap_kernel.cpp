// The separating axis test of Akenine-Möller, "Fast 3D triangle-box overlap testing", 2001, for eight triangles against
// the eight octants of a cell. The octants are all of one size, so a triangle is projected onto each axis only once,
// and only the projection of the octant's centre differs.

#include "cleave/octree/build/octant_kernel.hpp"
#include "cleave/query/triangle_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"
namespace {

// An octant's shape. The origin is the cell's centre and the unit is the cell's size, so that no product overflows.
struct OctantShape {
    float offset[3];       // from the cell's centre to the octant's, without its sign
    float half_extent[3];  // includes the slack
};

// A triangle's projection onto an axis, widened by that of an octant's half extent. An octant whose centre projects
// outside this interval is separated from the triangle.
struct Interval {
    Floats low;
    Floats high;

    Interval(Floats smallest, Floats largest, Floats radius) {
        // The padding ensures that an axis so short that its products underflow separates nothing.
        const Floats padded = radius + std::numeric_limits<float>::min();
        low = smallest - padded;
        high = largest + padded;
    }

    Ints excludes(Floats center) const { return (center < low) | (center > high); }
};

// The set of the four octants on one side of an axis.
int octants_on_side(int axis, int side) { return side == 0 ? kLowOctants[axis] : 0xFF ^ kLowOctants[axis]; }

// For each triangle, the set of octants that one of its edges separates from it, in the projection onto axes u and v.
CLEAVE_ALWAYS_INLINE inline Ints separated_by_edges(const TriangleLanes& triangles, const OctantShape& shape, int u,
                                                    int v) {
    Ints outside[2][2] = {};
    CLEAVE_UNROLL(3)
    for (int corner = 0; corner < 3; ++corner) {
        const Floats* from = triangles.corners[corner];
        const Floats* to = triangles.corners[(corner + 1) % 3];
        const Floats* opposite = triangles.corners[(corner + 2) % 3];
        const Floats normal_u = to[v] - from[v];
        const Floats normal_v = from[u] - to[u];
        const Floats edge = normal_u * from[u] + normal_v * from[v];
        const Floats apex = normal_u * opposite[u] + normal_v * opposite[v];
        const Interval interval(min(edge, apex), max(edge, apex),
                                abs(normal_u) * shape.half_extent[u] + abs(normal_v) * shape.half_extent[v]);
        const Floats step_u = normal_u * shape.offset[u];
        const Floats step_v = normal_v * shape.offset[v];
        outside[0][0] |= interval.excludes(-(step_u + step_v));
        outside[0][1] |= interval.excludes(step_v - step_u);
        outside[1][0] |= interval.excludes(step_u - step_v);
        outside[1][1] |= interval.excludes(step_u + step_v);
    }
    Ints octants{};
    for (int side_u = 0; side_u < 2; ++side_u) {
        for (int side_v = 0; side_v < 2; ++side_v)
            octants |= outside[side_u][side_v] & (octants_on_side(u, side_u) & octants_on_side(v, side_v));
    }
    return octants;
}

// For each triangle, the set of octants that its plane does not touch.
Ints separated_by_plane(const TriangleLanes& triangles, const OctantShape& shape) {
    const auto& [a, b, c] = triangles.corners;
    Floats heights[3] = {};
    Floats steps[3];
    Floats radius{};
    for (int axis = 0; axis < 3; ++axis) {
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        const Floats normal = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
        // A sliver's normal is inexact, so all three corners are projected onto it.
        for (int corner = 0; corner < 3; ++corner) heights[corner] += normal * triangles.corners[corner][axis];
        steps[axis] = normal * shape.offset[axis];
        radius += abs(normal) * shape.half_extent[axis];
    }
    const Interval interval(min(heights[0], min(heights[1], heights[2])), max(heights[0], max(heights[1], heights[2])),
                            radius);
    Ints octants{};
    for (int octant = 0; octant < 4; ++octant) {
        const Floats center =
            ((octant & 1) != 0 ? steps[0] : -steps[0]) + ((octant & 2) != 0 ? steps[1] : -steps[1]) - steps[2];
        octants |= (interval.excludes(center) & (1 << octant)) | (interval.excludes(-center) & (0x80 >> octant));
    }
    return octants;
}

}  // namespace

void classify_triangles(MeshSpans mesh, const TriangleId* ids, std::span<const std::uint32_t> indices, const Box& cell,
                        float slack, Octants* octants) {
    const glm::vec3 center = cell.center();
    const float scale = 1 / std::max(max_component(cell.size()) + slack, std::numeric_limits<float>::min());
    OctantShape shape;
    for (int axis = 0; axis < 3; ++axis) {
        shape.offset[axis] = std::max(center[axis] - cell.min[axis], cell.max[axis] - center[axis]) * scale / 2;
        shape.half_extent[axis] = shape.offset[axis] + slack * scale;
    }

    for (const std::uint32_t index : indices) prefetch_corners(mesh, ids[index]);
    for (std::size_t first = 0; first < indices.size(); first += 8) {
        const std::array<std::uint32_t, 8> index = next_eight(&indices[first], indices.size() - first);
        TriangleId eight[8];
        for (int lane = 0; lane < 8; ++lane) eight[lane] = ids[index[lane]];
        TriangleLanes triangles = gather_triangles(mesh, eight);

        Ints missed{};
        for (int axis = 0; axis < 3; ++axis) {
            missed |= (triangles.low(axis) > center[axis]) & octants_on_side(axis, 0);
            missed |= (triangles.high(axis) < center[axis]) & octants_on_side(axis, 1);
            for (auto& corner : triangles.corners) corner[axis] = (corner[axis] - center[axis]) * scale;
        }
        missed |= separated_by_edges(triangles, shape, 0, 1) | separated_by_edges(triangles, shape, 1, 2) |
                  separated_by_edges(triangles, shape, 2, 0) | separated_by_plane(triangles, shape);
        std::uint32_t overlapped[8];
        store(overlapped, ~missed);
        for (int lane = 0; lane < 8; ++lane) octants[index[lane]] = static_cast<Octants>(overlapped[lane]);
    }
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
