// A tree as JSON or as C arrays, with its geometry in the model file's coordinates.
#pragma once

#include "cleave/bsp/bsp.hpp"
#include "cleave/octree/octree.hpp"
#include "export/output_file.hpp"

namespace cleave {

// `settings` is a JSON object, and is written as it stands.
void write_tree_json(OutputFile& file, const Mesh& mesh, const Octree& tree, std::string_view settings);
void write_tree_json(OutputFile& file, const Mesh& mesh, const Bsp& tree, std::string_view settings);

// `name` is the output file's stem, from which the C identifiers are made.
void write_tree_header(OutputFile& file, const Mesh& mesh, const Octree& tree, std::string_view name);
void write_tree_header(OutputFile& file, const Mesh& mesh, const Bsp& tree, std::string_view name);

}  // namespace cleave
