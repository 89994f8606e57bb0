// Turns what is left of a joined face into polygons, and those into parts of the mesh's triangles.
#pragma once

#include <vector>

#include "cleave/bsp/build/face_set.hpp"

namespace cleave::bsp_detail {

// The values are the bits of Pieces::cut_edges for a piece's first edge.
enum class EdgeKind : std::uint8_t { plain = 0, cut = 1, inner = 8 };

struct OutlineCorner {
    static constexpr std::uint32_t kOnDiagonal = ~std::uint32_t{0};

    Vertex vertex;
    EdgeKind edge;         // of the edge to the next corner
    std::uint32_t number;  // among the polygon's corners, or kOnDiagonal where a diagonal crosses the polygon's edge
};

// A convex polygon.
using Outline = std::vector<OutlineCorner>;

// A cut can add a corner, so a face that has grown past the limit becomes a fan of this many polygons.
inline std::uint32_t polygons_of_face(const Face& face, std::uint32_t max_corners) {
    return (face.triangles() - 1) / (max_corners - 2) + 1;
}

// Returns one polygon of that fan.
Outline polygon_of_face(const BuildInput& input, const FaceSet& set, const Face& face, std::uint32_t which);

// What a polygon covers of one triangle.
struct TrianglePart {
    TriangleId source;
    Outline outline;
};

// Divides a polygon along the diagonals of the joined face that `source` is in. Each of its corners is in some part.
// If it is `whole`, which is to say the face itself, the parts are exactly the face's triangles.
std::vector<TrianglePart> parts_of_polygon(const BuildInput& input, TriangleId source, Outline polygon, bool whole);

}  // namespace cleave::bsp_detail
