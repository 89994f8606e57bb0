// Joins coplanar neighbours into convex faces.
#pragma once

#include <cstdint>
#include <vector>

#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/mesh/polygons.hpp"
#include "cleave/support/progress.hpp"

namespace cleave::bsp_detail {

struct BuildInput;

// Half-edge 3t + c is the edge of triangle t that starts at its corner c.
using HalfEdge = std::uint32_t;
inline constexpr HalfEdge kNoHalfEdge = ~HalfEdge{0};

inline std::uint32_t vertex_at(MeshSpans mesh, HalfEdge edge) {
    return mesh.triangles[edge / 3][static_cast<int>(edge % 3)];
}

// Every vertex of a face's triangles is a corner of the face, so a face of n corners has n - 2 triangles, and each edge
// between two of them is a diagonal that divides the whole face.
struct JoinedFaces {
    std::uint32_t max_corners = 3;
    // In the order of their first triangles. Each corner is given as the half-edge that leaves it along the outline.
    ConvexPolygons faces;
    std::vector<TriangleId> largest;  // for each face, the triangle whose plane it has
    std::vector<HalfEdge> twins;      // for each half-edge on a diagonal, the other one; else kNoHalfEdge

    std::uint32_t diagonals_around(TriangleId id) const {
        return faces.outlines[faces.triangle_polygons[id]].count - 3;
    }
};

// `attributes` is the mesh with its materials and vertex attributes. If it is null, they are unknown, and only
// triangles that share vertex indices are joined. `max_corners` is as in BspSettings. Throws Error if a list of
// attributes has the wrong length.
JoinedFaces join_faces(const BuildInput& input, const Mesh* attributes, std::uint32_t max_corners, Progress* progress);

}  // namespace cleave::bsp_detail
