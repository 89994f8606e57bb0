// A ray's part in the traversal of a PackedBvh. walk_lanes.hpp says what a probe is. For kernels only.
//
// A box is stored with the margin that its own coordinates call for, so a probe adds only the margin for the query's.
// One far vertex thus widens no box but those that hold it.
#pragma once

#include "cleave/bvh/query/walk_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"

// The places in WideNode::bounds of the faces by which a ray enters and leaves the boxes, along each axis.
struct alignas(8) RayFaces {
    std::uint8_t entry[3];
    std::uint8_t exit[3];
};

// Bit i of the index is set if the ray runs toward lower coordinates along axis i.
inline constexpr auto kRayFaces = [] {
    std::array<RayFaces, 8> all{};
    for (unsigned backward = 0; backward < 8; ++backward) {
        for (unsigned axis = 0; axis < 3; ++axis) {
            all[backward].entry[axis] = WideNode::faces(axis, backward >> axis & 1U);
            all[backward].exit[axis] = WideNode::faces(axis, ~backward >> axis & 1U);
        }
    }
    return all;
}();

// The slab test of a ray against a node's boxes.
class Slabs {
public:
    // Every box is padded by `padding`, at no cost per node: the origin moves forward for entries and back for exits.
    CLEAVE_ALWAYS_INLINE Slabs(const Ray& ray, float padding) {
        // With an infinite inverse, a ray that lies in a box's face would give 0 * infinity = NaN.
        constexpr float kLeastComponent = 0x1p-100F;
        const Vector4 direction = extended(ray.direction, 1);
        const Vector4 origin = extended(ray.origin);
        store_vector4(inverse_direction_, vector4(1, 1, 1, 1) / (direction + negated_by(kLeastComponent, direction)));
        store_vector4(entry_origin_, origin + negated_by(padding, direction));
        store_vector4(exit_origin_, origin - negated_by(padding, direction));
        faces_ = kRayFaces[sign_bits(direction)];
    }

    CLEAVE_ALWAYS_INLINE Ints misses(const WideNode& node, float limit, Ints& distances) const {
        const auto entry = [&](int axis) {
            return bits_of((load(node.bounds + faces_.entry[axis]) - entry_origin_[axis]) * inverse_direction_[axis]);
        };
        const auto exit = [&](int axis) {
            return bits_of((load(node.bounds + faces_.exit[axis]) - exit_origin_[axis]) * inverse_direction_[axis]);
        };
        distances = max(max(entry(0), entry(1)), max(entry(2), Ints{}));
        return distances > min(min(exit(0), exit(1)), min(exit(2), bits_of(splat(limit))));
    }

private:
    float inverse_direction_[4];
    float entry_origin_[4];
    float exit_origin_[4];
    RayFaces faces_;
};

template <Search Wanted>
class BvhRayProbe {
public:
    using Result = std::conditional_t<Wanted == Search::any, AnyHitResult, RayResult>;
    static constexpr ChildOrder kOrder = Wanted == Search::any ? ChildOrder::any : ChildOrder::nearest_first;

    CLEAVE_ALWAYS_INLINE explicit BvhRayProbe(const Ray& ray)
        : slabs_(ray, rounding_margin(magnitude(ray.origin))), space_(ray), nearest_(ray) {}

    float limit() const { return nearest_.limit_for(Wanted); }

    CLEAVE_ALWAYS_INLINE Ints misses(const WideNode& node, Ints& distances) const {
        return slabs_.misses(node, nearest_.limit(), distances);
    }

    CLEAVE_ALWAYS_INLINE void test(const LeafBlock& block, unsigned lanes) {
        test_exactly(block, lanes & candidates(block));
    }

    // test() is these two in a row.
    CLEAVE_ALWAYS_INLINE unsigned candidates(const LeafBlock& block) const { return may_cross(space_, block); }
    CLEAVE_ALWAYS_INLINE void test_exactly(const LeafBlock& block, unsigned lanes) {
        for (; lanes != 0; lanes &= lanes - 1) test_triangle({block.rows + std::countr_zero(lanes), block.count});
    }

    // Returning a result would copy it twice, and the second copy would have to wait for the first.
    CLEAVE_ALWAYS_INLINE void write_result(Visits visits, Result& result) const {
        if constexpr (Wanted == Search::any) {
            result.hit = nearest_.hit().has_value();
        } else {
            result.hit = nearest_.hit();
        }
        result.visits = visits;
    }

private:
    // Tests the triangle in the block's first lane. Inlined, this would take the registers that the box test needs.
    CLEAVE_NOINLINE void test_triangle(LeafBlock block) {
        // Picking the rows permutes the corners' axes for free.
        const auto permuted = [&](int corner) {
            return glm::vec3(*block.row(corner, space_.x_axis), *block.row(corner, space_.y_axis),
                             *block.row(corner, space_.z_axis));
        };
        const std::optional<Crossing> found = crossing_of_permuted(space_, {permuted(0), permuted(1), permuted(2)});
        if (!found) return;
        if constexpr (Wanted == Search::any) {
            nearest_.offer_distance(found->distance);
        } else {
            nearest_.offer_crossing(*found, block.id(0), [&] { return block.triangle(0); });
        }
    }

    Slabs slabs_;
    RaySpace space_;
    NearestHit nearest_;
};

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
