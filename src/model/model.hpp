#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "cleave/import/load.hpp"
#include "cleave/support/progress.hpp"
#include "cleave/support/shared.hpp"
#include "image/image.hpp"
#include "model/level.hpp"

namespace cleave {

// An open model, with the measurements that most of the program needs.
struct Model {
    std::string source;  // the path as given, or the name of an example
    std::string name;    // printable, with no folder
    Mesh mesh;
    Box bounds;
    Box bulk;                                   // the bounds, ignoring outlying vertices
    std::vector<glm::vec3> extremes;            // the outermost positions in 26 directions, which a camera frames
    std::vector<std::size_t> object_triangles;  // each object's triangle count; 0 if it is left out
    std::size_t skipped = 0;
    std::vector<std::string> warnings;
    double load_ms = 0;
    std::vector<std::filesystem::path> files;  // every file that was read for it; no output may replace these
    // For each up axis. They are filled in by surveyed(), and describe the whole model even if objects are left out.
    std::array<Level, 2> levels;

    const Level& level(UpAxis up) const { return levels[static_cast<std::size_t>(up)]; }
    std::size_t object_count() const;
    glm::dvec3 to_file(glm::dvec3 point) const { return mesh.origin + point; }
    glm::dvec3 from_file(glm::dvec3 point) const { return point - mesh.origin; }
};

// Returns the outermost of the points in 26 directions. There must be at least one.
std::vector<glm::vec3> extremes_of(const std::vector<glm::vec3>& positions);

Model make_model(std::string source, std::string name, LoadedModel loaded, double load_ms = 0);

// Returns a copy of the model without those objects. Throws Error if an index is out of range or no triangle remains.
Model without_objects(const Shared<Model>& whole, const std::vector<std::uint32_t>& left_out, Progress& progress);

struct Textures {
    // One image per texture of the mesh, downsampled to kLargestShownSide. A texture that cannot be decoded is white.
    std::vector<Image> images;
    std::vector<std::string> warnings;
};

Textures decode_textures(const Shared<Model>& model, Progress& progress);

}  // namespace cleave
