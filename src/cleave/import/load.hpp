#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "cleave/mesh/mesh.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

struct LoadedModel {
    Mesh mesh;                          // with at least one triangle, and no position that none uses
    std::size_t skipped = 0;            // triangles left out for a non-finite corner or no area
    std::vector<std::string> warnings;  // each "FILE: what happened"
};

// Reads OBJ, STL, PLY, OFF, 3DS and whatever else Assimp reads, with node transforms applied. Throws Error, naming
// the file and the cause, if it cannot be read or holds no triangle.
LoadedModel load_model(const std::filesystem::path& path, Progress* progress = nullptr);

}  // namespace cleave
