// A RawModel is a reader's output: the file's data as it was stored. finish/finish.hpp turns it into a Mesh.
#pragma once

#include <cstdint>
#include <glm/mat3x2.hpp>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "cleave/mesh/mesh.hpp"

namespace cleave {

inline constexpr std::uint32_t kAbsentIndex = ~std::uint32_t{0};
inline const glm::vec3 kNoColour{std::numeric_limits<float>::quiet_NaN()};

// A vertex attribute. If `corners` is empty, `values` is indexed like the positions. Otherwise the attribute has its
// own index buffer: `corners` is parallel to RawModel::triangles and indexes `values`. In both cases, an index past the
// end of `values` means that the corner has no value.
template <class Value>
struct Attribute {
    std::vector<Value> values;
    std::vector<glm::uvec3> corners;
};

// The range of triangles of one polygon with more than three corners. Readers store it as a triangle fan around its
// first corner, even if it is concave; finish_model triangulates it properly.
struct Fan {
    std::uint32_t first;
    std::uint32_t count;
};

// The object and material of the triangles from `first` up to the start of the next run.
struct PartRun {
    std::uint32_t first;
    std::uint32_t object;
    std::uint32_t material;
};

struct RawMaterial {
    std::string name;
    std::optional<glm::vec3> colour;
    float opacity = 1;
    std::string texture;  // the name of an embedded image, or else a path as written in the file
    bool texture_replaces_colour = false;
    // These are as in Material, except that `alpha_texture` is a name like `texture`.
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = Material().alpha_cutoff;
    std::string alpha_texture;
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
    glm::mat3x2 uv_transform{1};  // takes the file's u, v, 1 to a place in the texture
};

struct RawModel {
    std::vector<glm::dvec3> positions;
    std::vector<glm::uvec3> triangles;  // every index is in range
    std::vector<Fan> fans;
    Attribute<glm::vec3> normals;
    Attribute<glm::vec2> uvs;
    Attribute<glm::vec3> colours;

    // Triangles before the first run belong to the first object and material. Defaults are added if there are none.
    std::vector<PartRun> runs;
    std::vector<std::string> objects;
    std::vector<RawMaterial> materials;
    std::vector<Texture> embedded;
    UpAxis up = UpAxis::y;

    std::size_t lines_and_points = 0;
    std::size_t curved_surfaces = 0;
    std::vector<std::string> warnings;  // without the file's name

    // Adds a polygon as a triangle fan. A face with fewer than three corners is only counted, as a line or point.
    void add_face(std::span<const std::uint32_t> corners);
    // Assigns the triangles added from now on to this object and material.
    void start_run(std::uint32_t object, std::uint32_t material);
    // Colours are either per vertex or per face. If a file has both kinds, the kind that comes first is kept.
    void set_vertex_colour(std::size_t position, glm::vec3 colour);
    // Colours the triangles from `first` on.
    void set_face_colour(std::size_t first, glm::vec3 colour);
    // Divides the colours by 255 if they appear to be bytes. Some formats do not say whether the range is 0-1 or 0-255.
    void guess_colour_scale();
};

// Appends a polygon to an index buffer as a triangle fan that starts at triangle `first`. If the buffer is shorter than
// that, it is first padded with kAbsentIndex.
void append_fan(std::vector<glm::uvec3>& triangles, std::size_t first, std::span<const std::uint32_t> corners);

}  // namespace cleave
