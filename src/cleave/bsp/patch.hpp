// The form in which the BSP builder works: convex polygons in doubles, which share their vertices.
#pragma once

#include <span>
#include <vector>

#include "cleave/bsp/buffer.hpp"
#include "cleave/mesh/mesh.hpp"

namespace cleave::bsp_detail {

// The normal has unit length.
struct FinePlane {
    glm::dvec3 normal{0};
    double offset = 0;

    double height(const glm::dvec3& point) const { return glm::dot(normal, point) + offset; }
};

// Where a vertex lies. A polygon's side is its vertices' or'ed together.
enum Side : std::uint8_t { in_plane = 0, in_front = 1, behind = 2, across = 3 };

inline Side operator|(Side a, Side b) { return static_cast<Side>(unsigned{a} | unsigned{b}); }

struct Corner {
    std::uint32_t packed;

    std::uint32_t vertex() const { return packed >> 1; }
    // Whether a cut made the edge to the next corner.
    bool starts_cut() const { return (packed & 1) != 0; }
};

inline Corner corner_at(std::uint32_t vertex, bool starts_cut) { return {vertex << 1 | (starts_cut ? 1 : 0)}; }

// A face's corners are padded to a multiple of this by repeating the last. Loops over them then take the same turns
// for triangles and quadrilaterals, which are mixed at random and are nearly all that there is.
inline constexpr std::uint32_t kCornerGroup = 4;

constexpr std::uint32_t padded_corners(std::uint32_t count) { return (count + kCornerGroup - 1) & ~(kCornerGroup - 1); }

// A convex polygon: all or part of one of the mesh's triangles.
struct Face {
    std::uint32_t first;
    std::uint32_t count;
    TriangleId source;

    std::uint32_t triangles() const { return count - 2; }
};

// What a node has to divide. The faces are in file order, and no two have the same source.
struct Patch {
    Buffer<glm::dvec3> vertices;
    Buffer<Corner> corners;
    Buffer<Face> faces;

    std::uint32_t size() const { return static_cast<std::uint32_t>(faces.size()); }
    std::size_t bytes() const {
        return vertices.size() * sizeof(glm::dvec3) + corners.size() * sizeof(Corner) + faces.size() * sizeof(Face);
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

// The whole mesh, with equal positions joined, so that each is classified once and both sides of an edge are cut alike.
Patch patch_of(const Mesh& mesh);

// What every node of one build refers to.
struct Sources {
    explicit Sources(const Mesh& whole);

    const Mesh& mesh;
    std::vector<FinePlane> planes;  // for each triangle; a piece's own corners would give a worse one
    double thickness;               // a point this near to a plane lies in it
};

// Whether the face is within the thickness of the plane.
bool lies_in(const Patch& patch, const Face& face, const FinePlane& plane, double thickness);

// A node's plane, and the face that it was taken from, if any. That face is never classified.
struct Choice {
    static constexpr std::uint32_t kNoFace = ~std::uint32_t{0};

    FinePlane plane;
    std::uint32_t face = kNoFace;
};

inline Choice plane_of_face(const Sources& sources, const Patch& patch, std::uint32_t face) {
    return {sources.planes[patch.faces[face].source], face};
}

}  // namespace cleave::bsp_detail
