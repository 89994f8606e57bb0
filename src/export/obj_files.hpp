#pragma once

#include <array>
#include <filesystem>
#include <span>

#include "cleave/paint/draw_list.hpp"
#include "export/output_file.hpp"

namespace cleave {

// The list's triangles in order, with normals, texture coordinates and colours. Materials and textures, if the mesh
// has any, go into files beside it; these never replace `model` or the files that it names.
void write_ordered_obj(const std::filesystem::path& path, const DrawList& list, const std::filesystem::path& model);

using Segment = std::array<glm::vec3, 2>;

// Segments about `origin` as OBJ lines, each once.
void write_lines_obj(OutputFile& file, glm::dvec3 origin, std::span<const Segment> segments);

}  // namespace cleave
