// Finds what lies near a place in screen space, with the library's BVH.
#pragma once

#include <functional>
#include <limits>

#include "cleave/bvh/bvh.hpp"
#include "vector/facet.hpp"

namespace cleave::vectors {

struct ScreenBox {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    void include(const glm::dvec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    // Whether the boxes come within `reach` of each other in the picture, whatever their depths.
    bool meets(const ScreenBox& other, double reach = kContact) const {
        return min.x <= other.max.x + reach && other.min.x <= max.x + reach && min.y <= other.max.y + reach &&
               other.min.y <= max.y + reach;
    }
    // Returns the part of the segment that comes within kContact of the box in the picture.
    Interval crossed_by(const ScreenSegment& segment) const {
        Interval crossed;
        for (int axis = 0; axis < 2; ++axis) {
            crossed.keep_where(segment.from[axis] - min[axis] + kContact, segment.to[axis] - min[axis] + kContact);
            crossed.keep_where(max[axis] - segment.from[axis] + kContact, max[axis] - segment.to[axis] + kContact);
        }
        return crossed;
    }
};

ScreenBox box_around(const auto& points) {
    ScreenBox box;
    for (const glm::dvec3& point : points) box.include(point);
    return box;
}

class ScreenIndex {
public:
    // The items are triangles, which may have no area.
    using CornersOf = std::function<std::array<glm::dvec3, 3>(std::uint32_t item)>;
    ScreenIndex(std::size_t count, const CornersOf& corners_of, const DepthScale& scale);

    // Descends into the boxes that enters(ScreenBox) accepts, the nearer first, and calls visit(item) for each item in
    // them until that returns false.
    void search(const auto& enters, const auto& visit) const {
        if (nodes_.empty()) return;
        std::array<std::uint32_t, kDeepestBvh + 2> stack;
        stack[0] = 0;
        for (std::size_t size = 1; size > 0;) {
            const Node& node = nodes_[stack[--size]];
            if (!enters(node.box)) continue;
            if (node.count == 0) {
                const std::uint32_t nearer = nodes_[node.first + 1].box.max.z > nodes_[node.first].box.max.z ? 1 : 0;
                stack[size++] = node.first + 1 - nearer;
                stack[size++] = node.first + nearer;
            }
            for (std::uint32_t i = 0; i < node.count; ++i) {
                if (!visit(items_[node.first + i])) return;
            }
        }
    }

private:
    // As BvhNode, but with a box that is exact.
    struct Node {
        ScreenBox box;
        std::uint32_t first;
        std::uint32_t count;
    };

    void fit(std::uint32_t index, const CornersOf& corners_of);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> items_;
};

// The facets of a picture, with their index. Where two lie in one plane, the later covers the earlier.
class FacetScene {
public:
    FacetScene(std::vector<Facet> facets, const DepthScale& scale);

    const std::vector<Facet>& facets() const { return facets_; }
    const Facet& operator[](std::uint32_t id) const { return facets_[id]; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(facets_.size()); }
    const DepthScale& scale() const { return scale_; }
    const ScreenIndex& index() const { return index_; }

    // Nothing that is less near than this can be in contact with a point of that nearness.
    double just_behind(double nearness) const { return nearness - scale_.pixel(nearness); }

private:
    std::vector<Facet> facets_;
    DepthScale scale_;
    ScreenIndex index_;
};

// Chooses the facets of a scene that count in a query.
using FacetFilter = std::function<bool(std::uint32_t id)>;

}  // namespace cleave::vectors
