// Each query's test of up to eight triangles at once, which the trees' kernels share. For kernels only.
//
// The vector tests are conservative, and only rule out what the query cannot meet. What is left goes to the scalar
// tests that brute force uses, so the two agree exactly. A block is any type that has:
//   row(corner, axis)   the address of that coordinate of eight triangles
//   triangle(lane)      one triangle's corners
//   id(lane)            its id
// `lanes` has a bit set for each triangle that is to be tested. `magnitude` is the tree's largest absolute coordinate.
#pragma once

#include <cmath>
#include <vector>

#include "cleave/query/nearest.hpp"
#include "cleave/query/rounding.hpp"
#include "cleave/query/triangle_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"

inline Vector4 extended(glm::vec3 vector, float w = 0) { return vector4(vector.x, vector.y, vector.z, w); }

inline Floats squared(Floats lanes) { return lanes * lanes; }

// The distance from zero to the interval from low to high.
inline Floats distance_to_zero(Floats low, Floats high) { return max(splat(0), max(low, -high)); }

// A block's triangles, relative to a point.
inline TriangleLanes offsets_from(glm::vec3 point, const auto& block) {
    TriangleLanes offsets;
    for (int corner = 0; corner < 3; ++corner) {
        for (int axis = 0; axis < 3; ++axis)
            offsets.corners[corner][axis] = load(block.row(corner, axis)) - point[axis];
    }
    return offsets;
}

// The set of triangles that the ray's line may cross: those whose edge functions do not have opposite signs.
CLEAVE_ALWAYS_INLINE inline unsigned may_cross(const RaySpace& space, const auto& block) {
    // This must round exactly as RaySpace::sheared does.
    Floats x[3];
    Floats y[3];
    for (int corner = 0; corner < 3; ++corner) {
        const Floats z = load(block.row(corner, space.z_axis)) - space.origin.z;
        x[corner] = load(block.row(corner, space.x_axis)) - space.origin.x - space.shear_x * z;
        y[corner] = load(block.row(corner, space.y_axis)) - space.origin.y - space.shear_y * z;
    }
    // Rounding, overflow and underflow can make two products equal, but never swap them.
    Ints left{};
    Ints right{};
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        left |= x[from] * y[to] < y[from] * x[to];
        right |= x[from] * y[to] > y[from] * x[to];
    }
    return bits(left & right) ^ 0xFFU;
}

// Finds where a sphere that is swept along a ray first touches a triangle.
class SweepTest {
public:
    SweepTest(const Ray& ray, float radius, float magnitude) : nearest_(ray), origin_(ray.origin), radius_(radius) {
        const float scale = safe_reciprocal(padded_radius(radius, ray.origin, magnitude));
        const glm::vec3 forward = glm::normalize(ray.direction);
        const glm::vec3 side =
            glm::normalize(glm::cross(forward, std::abs(forward.x) < 0.5F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)));
        axes_ = {side * scale, glm::cross(forward, side) * scale, forward * scale};
        z_per_distance_ = glm::length(ray.direction) * scale;
    }

    float limit() const { return nearest_.limit(); }
    const std::optional<Hit>& hit() const { return nearest_.hit(); }

    void test(const auto& block, unsigned lanes) {
        // Cull by the triangles' bounding boxes, in the space where the sphere has radius 1 and moves along the z axis.
        const TriangleLanes local = to_sphere_space(offsets_from(origin_, block));
        const Floats gap_x = distance_to_zero(local.low(0), local.high(0));
        const Floats gap_y = distance_to_zero(local.low(1), local.high(1));
        // This is the squared half-length of the sphere's chord along z, at the box's distance from the axis.
        const Floats half_chord_squared = 1 - (gap_x * gap_x + gap_y * gap_y);
        lanes &= ~bits((half_chord_squared < 0) | (local.high(2) < -1));
        for (const Floats nearest_z = local.low(2); lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            const float beyond_limit = nearest_z[lane] - limit() * z_per_distance_;
            if (beyond_limit > 0 && beyond_limit * beyond_limit > half_chord_squared[lane]) continue;
            nearest_.offer_sphere(radius_, block.id(lane), block.triangle(lane));
        }
    }

private:
    TriangleLanes to_sphere_space(TriangleLanes offsets) const {
        for (Floats* corner : offsets.corners) {
            const Floats x = corner[0];
            const Floats y = corner[1];
            const Floats z = corner[2];
            for (int axis = 0; axis < 3; ++axis)
                corner[axis] = x * axes_[axis].x + y * axes_[axis].y + z * axes_[axis].z;
        }
        return offsets;
    }

    NearestHit nearest_;
    glm::vec3 origin_;
    float radius_;
    std::array<glm::vec3, 3> axes_;
    float z_per_distance_;  // the distance along z in the sphere's space, per unit of distance along the ray
};

// Appends the triangles that a sphere touches to a list.
class OverlapTest {
public:
    OverlapTest(const Sphere& sphere, float magnitude, std::vector<TriangleId>& touched)
        : sphere_(sphere),
          scale_(safe_reciprocal(padded_radius(sphere.radius, sphere.center, magnitude))),
          touched_(touched) {}

    // Lengths are multiplied by this, which makes the padded radius 1.
    float scale() const { return scale_; }

    void test(const auto& block, unsigned lanes) {
        const TriangleLanes offsets = offsets_from(sphere_.center, block);
        Floats to_box{};
        Floats to_corner[3] = {};
        for (int axis = 0; axis < 3; ++axis) {
            to_box += squared(distance_to_zero(offsets.low(axis), offsets.high(axis)) * scale_);
            for (int corner = 0; corner < 3; ++corner)
                to_corner[corner] += squared(offsets.corners[corner][axis] * scale_);
        }
        // A corner well inside the sphere saves the exact test.
        const unsigned corner_inside = bits(min(to_corner[0], min(to_corner[1], to_corner[2])) < well_inside_squared_);
        for (lanes &= bits(to_box <= 1); lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            if ((corner_inside >> lane & 1U) != 0 || touches(sphere_, block.triangle(lane)))
                touched_.push_back(block.id(lane));
        }
    }

private:
    // A squared distance below this fraction of the squared radius is inside the sphere, however it was rounded.
    static constexpr float kWellInside = 0.999F;

    Sphere sphere_;
    float scale_;
    float well_inside_squared_ = kWellInside * (sphere_.radius * scale_) * std::abs(sphere_.radius * scale_);
    std::vector<TriangleId>& touched_;
};

// Measures the distances from one point to eight boxes, erring on the short side.
class BoxDistances {
public:
    // Each distance is shortened by `margin`, apart from what its own rounding calls for.
    BoxDistances(glm::vec3 point, float magnitude, float margin) {
        // A length below this share of the unit would lose digits when it is squared.
        constexpr float kSquaresToSubnormal = 0x1p-60F;
        scale_ = safe_reciprocal(magnitude + cleave::magnitude(point));
        unit_ = (1 - rounding_margin(1)) / scale_;
        margin_ = margin + unit_ * kSquaresToSubnormal;
    }

    // Takes the gap between the point and each box along each axis.
    Floats of(Floats x, Floats y, Floats z) const {
        return max(sqrt(squared(x * scale_) + squared(y * scale_) + squared(z * scale_)) * unit_ - margin_, splat(0));
    }

private:
    float scale_;
    float unit_;
    float margin_;
};

// Finds the point of the mesh that is closest to a given one.
class ClosestPointTest {
public:
    ClosestPointTest(glm::vec3 point, float magnitude)
        : nearest_(Ray{point}), point_(point), distances_(point, magnitude, padded_radius(0, point, 0)) {}

    float limit() const { return nearest_.limit(); }
    const std::optional<Hit>& hit() const { return nearest_.hit(); }

    void test(const auto& block, unsigned lanes) {
        const TriangleLanes offsets = offsets_from(point_, block);
        const auto gap = [&](int axis) { return distance_to_zero(offsets.low(axis), offsets.high(axis)); };
        const Floats to_box = distances_.of(gap(0), gap(1), gap(2));
        for (lanes &= bits(to_box <= limit()); lanes != 0; lanes &= (lanes - 1) & bits(to_box <= limit())) {
            const int lane = std::countr_zero(lanes);
            nearest_.offer_closest_point(block.id(lane), block.triangle(lane));
        }
    }

private:
    NearestHit nearest_;
    glm::vec3 point_;
    BoxDistances distances_;
};

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
