// Writes a tree as JSON, with its geometry in the model file's coordinates.
#pragma once

#include "cleave/geometry/traversal.hpp"
#include "cleave/mesh/polygons.hpp"
#include "cleave/mesh/surface.hpp"
#include "report/json_writer.hpp"
#include "writers/text_output.hpp"

namespace cleave {

// `kind` is the tree's name, and `node` writes the object of each of its nodes.
void write_tree_json(OutputFile& file, const Surface& surface, std::string_view kind, const Json& settings,
                     std::size_t nodes, const RowWriter& node, const ConvexPolygons* polygons = nullptr);

// Adds an array with id_at(i) for each i of the range.
void add_json_ids(TextBuffer& text, Range range, const auto& id_at) {
    text << '[';
    for (std::uint32_t i = range.first; i < range.end(); ++i)
        text << (i > range.first ? "," : "") << std::uint32_t{id_at(i)};
    text << ']';
}

}  // namespace cleave
