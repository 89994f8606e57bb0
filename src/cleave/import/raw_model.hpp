// What a reader makes of a file: faithful to it, and not yet a Mesh.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "cleave/mesh/mesh.hpp"

namespace cleave {

inline constexpr std::uint32_t kAbsentIndex = ~std::uint32_t{0};
inline const glm::vec3 kNoColour{std::numeric_limits<float>::quiet_NaN()};

// With no `corners`, values go by position. Otherwise `corners` matches RawModel::triangles and says which value each
// corner has. Either way an index beyond the values means that there is none.
template <class Value>
struct Attribute {
    std::vector<Value> values;
    std::vector<glm::uvec3> corners;
};

// The triangles of a face with more than three corners, laid as a fan about its first, whatever its shape.
struct Fan {
    std::uint32_t first;
    std::uint32_t count;
};

// From triangle `first` to the next run.
struct PartRun {
    std::uint32_t first;
    std::uint32_t object;
    std::uint32_t material;
};

struct RawMaterial {
    std::string name;
    std::optional<glm::vec3> colour;
    float opacity = 1;
    std::string texture;  // the name of an embedded picture, or else a path as the file spells it
    bool texture_hides_colour = false;
};

struct RawModel {
    std::vector<glm::dvec3> positions;
    std::vector<glm::uvec3> triangles;  // every index is in range
    std::vector<Fan> fans;
    Attribute<glm::vec3> normals;
    Attribute<glm::vec2> uvs;
    Attribute<glm::vec3> colours;

    // Triangles before the first run belong to the first object and material, which are made up if there are none.
    std::vector<PartRun> runs;
    std::vector<std::string> objects;
    std::vector<RawMaterial> materials;
    std::vector<Texture> embedded;
    UpAxis up = UpAxis::y;

    std::size_t lines_and_points = 0;
    std::size_t curved_surfaces = 0;
    std::vector<std::string> warnings;  // without the file's name

    // A face of fewer than three corners counts as a line or a point.
    void add_face(std::span<const std::uint32_t> corners);
    // The triangles added from now on belong to these.
    void start_run(std::uint32_t object, std::uint32_t material);
    // Colours go by face or by position. If a file has both, those that come first stay.
    void colour_position(std::size_t position, glm::vec3 colour);
    // Colours the triangles from `first` on.
    void colour_face(std::size_t first, glm::vec3 colour);
    // For formats that leave open whether colours run to 1 or to 255.
    void guess_colour_scale();
};

// Lays a face's corners into `triangles` from index `first` on, as a fan. Any gap before it is filled with
// kAbsentIndex.
void lay_fan(std::vector<glm::uvec3>& triangles, std::size_t first, std::span<const std::uint32_t> corners);

}  // namespace cleave
