// Writes a tree as C arrays in a header file.
#pragma once

#include <string>

#include "cleave/mesh/polygons.hpp"
#include "cleave/mesh/surface.hpp"
#include "writers/text_output.hpp"

namespace cleave {

inline constexpr std::size_t kTreeHeaderVersion = 1;

// A tree calls geometry(), then writes any arrays of its own, and ends with nodes().
class HeaderWriter {
public:
    // `name` is the output file's stem, from which the C identifiers are made. `texture_names`, if given, replace
    // the names of the mesh's textures.
    HeaderWriter(OutputFile& file, std::string_view name, std::vector<std::string> texture_names = {});

    // Writes the text, replacing @ with that name as a lower-case identifier and $ with the same in capitals.
    void write(std::string_view pattern) const;
    void define(std::string_view name, std::size_t value) const;
    // `inner` gives the further dimensions, such as "[3]".
    void array(std::string_view type, std::string_view name, std::string_view inner, std::size_t count,
               const RowWriter& row) const;

    // Opens the header. `node_type` declares the C type @_node.
    void geometry(std::size_t format_version, const Surface& surface, std::string_view node_type,
                  std::size_t nodes) const;
    // The triangles of each polygon must follow each other. With no polygons, it only says so.
    void polygons(const ConvexPolygons& all) const;
    // Writes the array of nodes and ends the header.
    void nodes(std::size_t count, const RowWriter& row) const;

    // A compact header shares these parts.
    void define_polygons(const ConvexPolygons& all) const;
    void object_names(const Mesh& mesh) const;
    // Returns "" if there is no texture.
    std::string_view texture_name(const Mesh& mesh, std::optional<std::uint32_t> texture) const;

private:
    void vertices(const Surface& surface) const;
    void materials(const Surface& surface) const;

    OutputFile* file_;
    std::string lower_;
    std::string upper_;
    std::vector<std::string> texture_names_;
};

// Has `write` write a header, and puts the mesh's textures beside it, as CompanionFiles. All appear, or none.
void write_header_with_textures(const std::filesystem::path& path, const Mesh& mesh,
                                const std::function<void(const HeaderWriter&)>& write);

std::uint32_t most_corners(const ConvexPolygons& polygons);

// Adds a C string literal.
void add_c_string(TextBuffer& text, std::string_view name);
void add_c_float(TextBuffer& text, float number);

// Adds the initialiser of an array.
template <glm::length_t Length>
void add_c_floats(TextBuffer& text, const glm::vec<Length, float>& numbers) {
    for (glm::length_t i = 0; i < Length; ++i) add_c_float(text << (i > 0 ? ',' : '{'), numbers[i]);
    text << '}';
}

}  // namespace cleave
