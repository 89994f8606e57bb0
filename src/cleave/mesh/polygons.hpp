#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cleave/geometry/traversal.hpp"
#include "cleave/mesh/mesh.hpp"

namespace cleave {

using PolygonId = std::uint32_t;

// Groups the triangles of a mesh, or a tree's pieces, into convex polygons. The triangles of a polygon cover it
// exactly.
struct ConvexPolygons {
    std::vector<Range> outlines;               // for each polygon, its range of `corners`
    std::vector<std::uint32_t> corners;        // indexed and wound as the triangles' vertices are
    std::vector<PolygonId> triangle_polygons;  // for each triangle, the polygon that it is part of

    bool empty() const { return outlines.empty(); }
    std::uint32_t size() const { return static_cast<std::uint32_t>(outlines.size()); }
    std::span<const std::uint32_t> corners_of(PolygonId id) const {
        return std::span(corners).subspan(outlines[id].first, outlines[id].count);
    }

    bool operator==(const ConvexPolygons&) const = default;
};

// Turns an order of triangles, in which those of each polygon follow each other, into the order of their polygons.
// The result is empty if there are no polygons.
void polygon_order(const ConvexPolygons& polygons, std::span<const TriangleId> triangles,
                   std::vector<PolygonId>& order);

}  // namespace cleave
