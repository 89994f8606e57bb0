#pragma once

#include <array>
#include <filesystem>
#include <span>

#include "paint/draw_list.hpp"
#include "writers/output_file.hpp"

namespace cleave {

// Writes the list's triangles or polygons in order, with normals, texture coordinates and colours. Any materials and
// textures go into files beside the OBJ. No file in `inputs` is ever replaced.
void write_ordered_obj(const std::filesystem::path& path, const DrawList& list,
                       std::span<const std::filesystem::path> inputs);

// Writes the surface as an ordinary mesh with its objects, in its own order, and commits the file, which is at `path`.
// Faces that meet share their positions. The rest is as above.
void write_mesh_obj(OutputFile& file, const std::filesystem::path& path, const Surface& surface,
                    std::span<const std::filesystem::path> inputs);

using Segment = std::array<glm::vec3, 2>;

// Writes the segments as OBJ lines, without duplicates. Their coordinates are relative to `origin`.
void write_lines_obj(OutputFile& file, glm::dvec3 origin, std::span<const Segment> segments);

}  // namespace cleave
