#pragma once

#include <string>
#include <vector>

#include "cleave/mesh/mesh.hpp"
#include "cleave/support/progress.hpp"
#include "image/image.hpp"
#include "scene/shared.hpp"

namespace cleave {

// An open model, with what is always wanted of it.
struct Model {
    std::string source;  // the path as given, or the name of an example
    std::string name;    // printable, with no folder
    Mesh mesh;
    Box bounds;
    std::vector<glm::vec3> extremes;            // the outermost positions in 26 directions, which a camera frames
    std::vector<std::size_t> object_triangles;  // for each object; 0 for one that is left out
    std::size_t skipped = 0;
    std::vector<std::string> warnings;
    double load_ms = 0;

    std::size_t object_count() const;
    glm::dvec3 to_file(glm::dvec3 point) const { return mesh.origin + point; }
    glm::dvec3 from_file(glm::dvec3 point) const { return point - mesh.origin; }
};

// Throws Error, naming the file and the cause.
Model open_model(const std::string& source, Progress& progress);

// The model less some objects. Throws Error if one is unknown, or none remains.
Model without_objects(const Shared<Model>& whole, const std::vector<std::uint32_t>& left_out, Progress& progress);

struct Textures {
    std::vector<Image> images;  // for each of the mesh's; plain white where it could not be decoded
    std::vector<std::string> warnings;
};

Textures decode_textures(const Shared<Model>& model, Progress& progress);

}  // namespace cleave
