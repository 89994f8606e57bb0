#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <vector>

#include "cleave/geometry/shapes.hpp"

namespace cleave {

using TriangleId = std::uint32_t;

struct Texture {
    std::string name;     // a file name with its extension, and no folder
    std::string encoded;  // the bytes of a PNG, JPEG, BMP or TGA file
};

struct Material {
    std::string name;
    glm::vec3 colour{0.8F};  // diffuse, in sRGB; vertex colours and the texture multiply it
    float opacity = 1;
    std::optional<std::uint32_t> texture;  // into Mesh::textures
};

enum class UpAxis : std::uint8_t { y, z };

// Triangles with finite corners and some area. Building a tree reads only `positions` and `triangles`.
struct Mesh {
    // A point's coordinates in the file are origin + position, so that map coordinates keep their detail in floats.
    // The trees, and all that is asked of them, are in the space of `positions`.
    glm::dvec3 origin{0};
    std::vector<glm::vec3> positions;
    std::vector<glm::uvec3> triangles;

    // Each is empty or has an entry for every position.
    std::vector<glm::vec3> normals;  // of unit length, or zero where the surface is flat
    std::vector<glm::vec2> uvs;      // 0,0 is the bottom left of the picture
    std::vector<glm::vec3> colours;

    // In a loaded mesh, each has an entry for every triangle: an index into `objects` or `materials`.
    std::vector<std::uint32_t> triangle_objects;
    std::vector<std::uint32_t> triangle_materials;

    std::vector<std::string> objects;  // names, in UTF-8 without control characters, as all names here are
    std::vector<Material> materials;
    std::vector<Texture> textures;
    UpAxis up = UpAxis::y;
};

// What a tree cut a mesh's triangles into; a triangle that was not cut is its own single piece.
struct Pieces {
    // Corners made by cutting, numbered on from the mesh's own positions. Each lies on one source triangle, and only
    // pieces of that triangle use it.
    std::vector<glm::vec3> positions;
    std::vector<glm::uvec3> triangles;  // wound as their sources are
    std::vector<TriangleId> sources;
    // For each piece, bit i is set if a cut made its edge from corner i to the next.
    std::vector<std::uint8_t> cut_edges;

    bool operator==(const Pieces&) const = default;
};

// The box around the mesh's positions.
Box bounds(const Mesh& mesh);
double surface_area(const Mesh& mesh);

}  // namespace cleave
