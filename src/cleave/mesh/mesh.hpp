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

// What a material does with its texture's alpha. This affects pictures alone: to trees, queries and orders, a cut-out
// is as solid as any other triangle.
enum class AlphaMode : std::uint8_t {
    opaque,  // It is ignored.
    mask,    // Nothing is drawn where it is below Material::alpha_cutoff, and it is ignored elsewhere.
    blend,   // It multiplies Material::opacity.
};

// How a texture continues beyond the coordinates 0 to 1: as OpenGL's REPEAT, CLAMP_TO_EDGE and MIRRORED_REPEAT.
enum class TextureWrap : std::uint8_t { repeat, clamp, mirror };

// A texture's tiling, offset and rotation are already applied to Mesh::uvs.
struct Material {
    std::string name;
    glm::vec3 colour{0.8F};                    // diffuse, in sRGB; vertex colours and the texture multiply it
    float opacity = 1;                         // of the whole surface, in every alpha mode
    std::optional<std::uint32_t> texture;      // into Mesh::textures
    AlphaMode alpha_mode = AlphaMode::opaque;  // opaque if there is neither `texture` nor `alpha_texture`
    float alpha_cutoff = 0.5F;
    // Into Mesh::textures. If it is set, the alpha comes from this picture instead of from `texture`: from its alpha
    // channel if any of its pixels is less than opaque, and otherwise from its brightness, where black is a hole. It
    // has the coordinates and wrap modes of `texture`. It may be the same picture, or be set without one.
    std::optional<std::uint32_t> alpha_texture;
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
    std::string missing_texture;  // the path of a colour texture that the file names, if it could not be used
};

enum class UpAxis : std::uint8_t { y, z };

// Triangles with finite corners and some area. Building a tree reads only `positions` and `triangles`, except that a
// BSP which keeps polygons also compares the attributes.
struct Mesh {
    // A point's coordinates in the file are origin + position, so that map coordinates keep their detail in floats.
    // Trees and their queries use the space of `positions`.
    glm::dvec3 origin{0};
    std::vector<glm::vec3> positions;
    std::vector<glm::uvec3> triangles;

    // Each is empty or has an entry for every position.
    std::vector<glm::vec3> normals;  // of unit length, or zero where the surface is flat
    std::vector<glm::vec2> uvs;      // 0,0 is the bottom left of the texture
    std::vector<glm::vec3> colours;

    // In a loaded mesh, each has an entry for every triangle: an index into `objects` or `materials`.
    std::vector<std::uint32_t> triangle_objects;
    std::vector<std::uint32_t> triangle_materials;

    std::vector<std::string> objects;  // names, in UTF-8 without control characters, as all names here are
    std::vector<Material> materials;
    std::vector<Texture> textures;
    UpAxis up = UpAxis::y;

    // For each triangle, its number among the file's triangles, where those that were skipped count too and a face of
    // n corners counts as n - 2. It is empty if the numbers are the ids themselves.
    std::vector<std::uint32_t> file_triangles;
};

inline std::uint32_t file_triangle(const Mesh& mesh, TriangleId id) {
    return mesh.file_triangles.empty() ? id : mesh.file_triangles[id];
}

// The triangles that result when a tree cuts a mesh. A triangle that was not cut is a single piece.
struct Pieces {
    // The vertices made by cutting. Their indices start after the mesh's last position. In a tree, each lies on
    // one source triangle, and only pieces of that triangle use it.
    std::vector<glm::vec3> positions;
    std::vector<glm::uvec3> triangles;  // wound as their sources are
    std::vector<TriangleId> sources;    // for each piece, the mesh's triangle that it is part of
    // For each piece, bit i is set if a cut made its edge from corner i to the next. In a BSP that keeps polygons, bit
    // 3 + i is set if that edge lies inside the piece's polygon.
    std::vector<std::uint8_t> cut_edges;

    bool operator==(const Pieces&) const = default;
};

// The box around the mesh's positions.
Box bounds(const Mesh& mesh);
// Throws Error for an index out of range or a position that is not finite.
double surface_area(const Mesh& mesh);

}  // namespace cleave
