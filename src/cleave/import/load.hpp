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
    // Every file that was read, each once: the model first, then its material libraries, buffers and textures.
    std::vector<std::filesystem::path> files;
};

// Reads OBJ, STL, PLY, OFF, 3DS and whatever else Assimp reads, with node transforms applied. Throws Error, naming
// the file and the cause, if it cannot be read or holds no triangle.
LoadedModel load_model(const std::filesystem::path& path, Progress* progress = nullptr);

// Names the cleave-reader program, in which load_model runs Assimp, so that a file which crashes or hangs it is only an
// Error. If the path is empty, or no reader of this version is there, Assimp runs in the calling process.
void set_reader_program(const std::filesystem::path& program);

// What follows is not part of the interface. CMake defines this for every target that links to cleave::cleave.
#ifdef CLEAVE_READER_PATH
namespace detail {
inline const bool reader_program_is_set = (set_reader_program(CLEAVE_READER_PATH), true);
}
#endif

}  // namespace cleave
