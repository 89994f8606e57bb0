// The sort of machines with no depth buffer: each triangle goes into one of a fixed number of buckets by its depth, and
// the buckets are painted from far to near.
#pragma once

#include "cleave/geometry/camera.hpp"
#include "paint/draw_list.hpp"

namespace cleave {

// Which depth stands for a triangle: the average of its corners', or that of its nearest or farthest corner.
enum class TableKey : std::uint8_t { average, nearest, farthest };

struct TableSettings {
    std::uint32_t size = 1024;
    TableKey key = TableKey::average;

    bool operator==(const TableSettings&) const = default;
};

// A table's buckets for one camera. They evenly span the depths, along the view direction, of the mesh's triangles in
// the frustum, as far as those lie between the near and far planes. Cutting the mesh therefore moves no bucket.
class TableScale {
public:
    TableScale(const Mesh& mesh, const Camera& camera, const TableSettings& table);

    // Depths are measured in buckets, from 0 at the front of the nearest one. This is their change per unit of length.
    glm::dvec3 gradient() const { return gradient_; }
    double depth(glm::dvec3 point) const { return glm::dot(gradient_, point) + offset_; }

    // The whole part of the key is the triangle's bucket. What lies beyond the table goes into its first or last one.
    double key(const Triangle& triangle) const;
    double polygon_key(std::span<const glm::vec3> corners) const;

private:
    TableSettings table_;
    glm::dvec3 gradient_{0};
    double offset_ = 0;
};

// Each bucket keeps its triangles in the surface's order.
DrawList table_order_list(const Surface& surface, const Camera& camera, const TableSettings& table);

}  // namespace cleave
