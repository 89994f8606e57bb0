// The form in which the BSP builder works: convex polygons in doubles, which share their vertices.
#pragma once

#include <span>
#include <vector>

#include "cleave/bsp/build/join.hpp"
#include "cleave/bsp/build/thickness.hpp"
#include "cleave/geometry/box_measures.hpp"
#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/support/buffer.hpp"

namespace cleave::bsp_detail {

// A Plane in doubles. The normal has unit length.
struct DoublePlane {
    glm::dvec3 normal{0};
    double offset = 0;

    double distance(const glm::dvec3& point) const { return glm::dot(normal, point) + offset; }
};

struct Vertex {
    glm::dvec3 position;
    double thickness;  // the vertex counts as lying in any plane that passes this near
};

// Where a vertex lies relative to a plane. A polygon's side is the bitwise OR of its vertices' sides.
enum Side : std::uint8_t { in_plane = 0, in_front = 1, behind = 2, spanning = 3 };

inline Side operator|(Side a, Side b) { return static_cast<Side>(unsigned{a} | unsigned{b}); }

// A face's use of a vertex.
struct Corner {
    std::uint32_t packed;

    std::uint32_t vertex() const { return packed >> 1; }
    // Whether a cut made the edge to the next corner.
    bool starts_cut() const { return (packed & 1) != 0; }
};

inline Corner corner_at(std::uint32_t vertex, bool starts_cut) { return {vertex << 1 | (starts_cut ? 1 : 0)}; }

// A face's corners are padded to a multiple of this by repeating the last. Nearly all faces are triangles or
// quadrilaterals, in no predictable order, and with padding a loop over corners branches alike for both.
inline constexpr std::uint32_t kCornerGroup = 4;

constexpr std::uint32_t padded_corners(std::uint32_t count) { return (count + kCornerGroup - 1) & ~(kCornerGroup - 1); }

// A convex polygon: all or part of one of the mesh's triangles, or of a joined face.
struct Face {
    std::uint32_t first;  // into FaceSet::corners
    std::uint32_t count;  // of corners, without the padding
    TriangleId source;    // of a joined face, its largest triangle

    std::uint32_t triangles() const { return count - 2; }
};

// The faces that have reached a node. The faces are in file order, and no two have the same source.
struct FaceSet {
    Buffer<Vertex> vertices;
    Buffer<Corner> corners;
    Buffer<Face> faces;

    std::uint32_t size() const { return static_cast<std::uint32_t>(faces.size()); }
    std::size_t bytes() const {
        return vertices.size() * sizeof(Vertex) + corners.size() * sizeof(Corner) + faces.size() * sizeof(Face);
    }
    std::span<const Corner> corners_of(const Face& face) const { return {corners.data() + face.first, face.count}; }
};

// Calls visit(group) with a pointer to each group of a face's corners.
inline void for_corner_groups(const Corner* corners, const Face& face, const auto& visit) {
    std::uint32_t i = 0;
    do {
        visit(corners + face.first + i);
        i += kCornerGroup;
    } while (i < face.count);
}

// The read-only data that all tasks of one build share.
struct BuildInput {
    BuildInput(MeshSpans whole, std::optional<double> plane_thickness);

    MeshSpans mesh;
    std::vector<DoublePlane> planes;  // for each triangle; a piece's own corners would give a worse one
    PlaneThickness thickness;
    std::optional<JoinedFaces> joined;  // if the tree keeps polygons
};

// Makes a face of each triangle. Equal positions are welded, so that each is classified once and both sides of an edge
// are cut alike.
FaceSet triangle_face_set(const BuildInput& input);
inline Corner corner_of_triangle(const FaceSet& triangles, HalfEdge edge) {
    return triangles.corners[kCornerGroup * (edge / 3) + edge % 3];
}

// Makes the root's face set, which has the joined faces if there are any.
FaceSet initial_face_set(const BuildInput& input);

// Whether all the face's corners lie in the plane.
bool lies_in(const FaceSet& set, const Face& face, const DoublePlane& plane);

// A node's plane, and the face that it was taken from, if any. That face always counts as lying in the plane.
struct SplitPlane {
    static constexpr std::uint32_t kNoFace = ~std::uint32_t{0};

    DoublePlane plane;
    std::uint32_t face = kNoFace;
};

inline SplitPlane plane_of_face(const BuildInput& input, const FaceSet& set, std::uint32_t face) {
    return {input.planes[set.faces[face].source], face};
}

}  // namespace cleave::bsp_detail
