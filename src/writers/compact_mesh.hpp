// Rounds a tree's geometry to the small integers of a compact header.
#pragma once

#include <array>
#include <string_view>

#include "cleave/mesh/polygons.hpp"
#include "cleave/mesh/surface.hpp"

namespace cleave {

// A 16-bit position spans this many steps.
inline constexpr double kGridSteps = 65535;
// The length of a plane's normal, and of the camera's directions. With it, a plane's equation fits 32 bits.
inline constexpr std::int32_t kFixedUnit = 1 << 14;

// The points that 16-bit positions can name. The step is a power of two, and the origin is a multiple of it in the
// model file's coordinates, so a model that was built on a grid keeps its coordinates exactly.
struct FixedGrid {
    glm::dvec3 origin{0};  // in the mesh's space
    double step = 1;

    glm::dvec3 to_steps(glm::dvec3 point) const { return (point - origin) / step; }
    glm::dvec3 from_steps(glm::dvec3 steps) const { return origin + steps * step; }
    glm::dvec3 nearest(glm::dvec3 point) const { return glm::floor(to_steps(point) + 0.5); }
    // Whether rounding leaves the triangle with no area, or turns it over.
    bool collapses(const Triangle& triangle) const;
};

// Returns the finest grid that holds all the mesh's triangles.
FixedGrid grid_of(const Mesh& mesh);

struct CompactAttributes {
    bool uvs = true;
    bool normals = true;
    bool colours = true;
};

// An attribute that is left out is zero.
struct CompactVertex {
    std::array<std::int16_t, 3> position{};
    std::array<std::int16_t, 2> uv{};
    std::array<std::int8_t, 3> normal{};
    std::array<std::uint8_t, 3> colour{};
};

struct CompactMesh {
    FixedGrid grid;
    CompactAttributes attributes;  // those that were asked for, and that the model has
    int uv_bits = 0;               // after the binary point
    std::vector<CompactVertex> vertices;
    // The triangles, with each vertex where rounding put it. They are the surface's or, if that has polygons, the
    // polygons' fans, which are fewer.
    Mesh rounded;
    std::vector<TriangleId> sources;  // for each, a triangle of the model that has its material and object
    ConvexPolygons polygons;
    std::size_t collapsed = 0;  // triangles; they are kept

    // The triangles of a range of polygons.
    Range fans_of(Range some) const;
};

// `polygons` may be null. Throws Error, naming `model`, if 16 bits cannot hold the texture coordinates.
CompactMesh compact_mesh(const Surface& surface, const ConvexPolygons* polygons, const FixedGrid& grid,
                         CompactAttributes wanted, std::string_view model);

}  // namespace cleave
