#include "writers/tree_header.hpp"

#include <algorithm>

#include "cleave/text/ascii.hpp"
#include "cleave/text/printable.hpp"
#include "writers/attributes.hpp"
#include "writers/companion_files.hpp"

namespace cleave {
namespace {

constexpr std::string_view kHeaderOpening = R"(/* A spatial tree with its geometry, as C99 arrays. Made by cleave.
 *
 * @_origin: add it to a point here to get the model file's coordinates.
 * @_positions: the vertices. Normals, uvs and colours match them, if there are any.
 * @_triangles: three vertices each. Where the tree cut the model, they are its pieces.
 * @_sources: for each triangle, the model's triangle that it lies on.
 * @_file_triangles: the same, but counted as in the model file, with the triangles that cleave left out.
 * @_triangle_materials, @_triangle_objects: for each triangle, an index into the materials or the objects.
 * @_nodes: node 0 is the root, and a parent comes before its children.
 */
#ifndef $_H_INCLUDED
#define $_H_INCLUDED

#include <stdint.h>

typedef struct {
    const char *name;          /* UTF-8 */
    float colour[3];           /* diffuse, sRGB */
    float opacity;
    const char *texture;       /* the name of a file beside this one, or "" */
    const char *alpha_texture; /* the same, where the alpha has a picture of its own */
} @_material;
)";

constexpr std::string_view kPolygonType = R"(
/* A convex polygon. Its triangles cover it exactly, and have its material and object. */
typedef struct {
    uint32_t first_corner, corner_count;     /* its vertices are @_corners[first_corner] and on */
    uint32_t first_triangle, triangle_count; /* in @_triangles */
} @_polygon;
)";

std::string c_identifier(std::string_view name) {
    // Leaves room for the suffixes within the 63 characters that C99 tells apart.
    constexpr std::size_t kLongest = 40;
    std::string word;
    for (const char letter : lower_case(name.substr(0, kLongest))) {
        if ((letter >= 'a' && letter <= 'z') || is_digit(letter)) {
            word += letter;
        } else if (!word.empty() && word.back() != '_') {
            word += '_';
        }
    }
    if (word.ends_with('_')) word.pop_back();
    if (word.empty()) return "tree";
    return is_digit(word.front()) ? "tree_" + word : word;
}

}  // namespace

// Non-ASCII bytes get octal escapes, as do characters that could end the literal or form a trigraph.
void add_c_string(TextBuffer& text, std::string_view name) {
    constexpr std::size_t kLongestC99String = 4095;
    text << '"';
    for (const char letter : printable(name).substr(0, kLongestC99String)) {
        const auto code = static_cast<unsigned char>(letter);
        if (code > '~' || letter == '"' || letter == '\\' || letter == '?') {
            text << fmt::format("\\{:03o}", code);
        } else {
            text << letter;
        }
    }
    text << '"';
}

void add_c_float(TextBuffer& text, float number) {
    const std::size_t start = text.view().size();
    text << number;
    text << (text.view().find_first_of(".e", start) == std::string_view::npos ? ".0f" : "f");
}

HeaderWriter::HeaderWriter(OutputFile& file, std::string_view name, std::vector<std::string> texture_names)
    : file_(&file), lower_(c_identifier(name)), upper_(lower_), texture_names_(std::move(texture_names)) {
    for (char& letter : upper_) letter = letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

void HeaderWriter::write(std::string_view pattern) const {
    std::string text;
    for (const char letter : pattern) text += letter == '@' ? lower_ : letter == '$' ? upper_ : std::string{letter};
    file_->write(text);
}

void HeaderWriter::define(std::string_view name, std::size_t value) const {
    write(fmt::format("#define $_{} {}\n", name, value));
}

// C has no empty arrays, so one with no rows gets a row of zeros.
void HeaderWriter::array(std::string_view type, std::string_view name, std::string_view inner, std::size_t count,
                         const RowWriter& row) const {
    write(fmt::format("\nstatic const {} @_{}[{}]{} = {{\n", type, name, std::max<std::size_t>(count, 1), inner));
    write_rows(*file_, count, ",", [&](TextBuffer& text, std::uint32_t i) {
        constexpr std::uint32_t kIdsInLine = 16;
        const bool is_id = type.starts_with("uint") && inner.empty();
        row(text << (i > 0 && (!is_id || i % kIdsInLine == 0) ? "\n" : ""), i);
    });
    write(count > 0 ? "\n};\n" : "0\n};\n");
}

void HeaderWriter::geometry(std::size_t format_version, const Surface& surface, std::string_view node_type,
                            std::size_t nodes) const {
    const Mesh& mesh = surface.mesh();
    write(kHeaderOpening);
    write(node_type);
    write("\n");
    define("FORMAT_VERSION", format_version);
    define("POSITION_COUNT", surface.vertex_count());
    define("TRIANGLE_COUNT", surface.size());
    define("MATERIAL_COUNT", material_count(mesh));
    define("OBJECT_COUNT", object_count(mesh));
    define("NODE_COUNT", nodes);
    define("HAS_NORMALS", mesh.normals.empty() ? 0 : 1);
    define("HAS_UVS", mesh.uvs.empty() ? 0 : 1);
    define("HAS_COLOURS", mesh.colours.empty() ? 0 : 1);
    TextBuffer origin;
    (origin << "\nstatic const double @_origin[3] = {").join(mesh.origin, ", ") << "};\n";
    write(origin.view());
    vertices(surface);
    array("uint32_t", "triangles", "[3]", surface.size(),
          [&](TextBuffer& text, TriangleId id) { (text << '{').join(surface.triangles()[id], ",") << '}'; });
    array("uint32_t", "sources", "", surface.size(),
          [&](TextBuffer& text, TriangleId id) { text << surface.source(id); });
    array("uint32_t", "file_triangles", "", surface.size(),
          [&](TextBuffer& text, TriangleId id) { text << file_triangle(mesh, surface.source(id)); });
    materials(surface);
    array("uint32_t", "triangle_objects", "", surface.size(), [&](TextBuffer& text, TriangleId id) {
        text << (has_objects(mesh) ? mesh.triangle_objects[surface.source(id)] : 0U);
    });
    object_names(mesh);
}

void HeaderWriter::object_names(const Mesh& mesh) const {
    array("char *const", "objects", "", object_count(mesh),
          [&](TextBuffer& text, std::uint32_t i) { add_c_string(text, has_objects(mesh) ? mesh.objects[i] : ""); });
}

std::string_view HeaderWriter::texture_name(const Mesh& mesh, std::optional<std::uint32_t> texture) const {
    if (!texture) return "";
    return texture_names_.empty() ? mesh.textures[*texture].name : texture_names_[*texture];
}

void HeaderWriter::define_polygons(const ConvexPolygons& all) const {
    define("HAS_POLYGONS", all.empty() ? 0 : 1);
    if (all.empty()) return;
    define("POLYGON_COUNT", all.size());
    define("CORNER_COUNT", all.corners.size());
    define("MAX_CORNERS", most_corners(all));
}

void HeaderWriter::polygons(const ConvexPolygons& all) const {
    write("\n");
    define_polygons(all);
    if (all.empty()) return;
    write(kPolygonType);
    array("@_polygon", "polygons", "", all.size(), [&](TextBuffer& text, PolygonId id) {
        const auto [first, end] = std::ranges::equal_range(all.triangle_polygons, id);
        const glm::uvec4 fields(all.outlines[id].first, all.outlines[id].count, first - all.triangle_polygons.begin(),
                                end - first);
        (text << '{').join(fields, ",") << '}';
    });
    array("uint32_t", "corners", "", all.corners.size(),
          [&](TextBuffer& text, std::uint32_t i) { text << all.corners[i]; });
}

void HeaderWriter::nodes(std::size_t count, const RowWriter& row) const {
    array("@_node", "nodes", "", count, row);
    write("\n#endif\n");
}

void HeaderWriter::vertices(const Surface& surface) const {
    const Mesh& mesh = surface.mesh();
    const SurfaceAttributes attributes(surface);
    const auto floats = [&](std::string_view name, std::string_view inner, const auto& value) {
        array("float", name, inner, surface.vertex_count(),
              [&](TextBuffer& text, std::uint32_t vertex) { add_c_floats(text, value(vertex)); });
    };
    floats("positions", "[3]", [&](std::uint32_t v) { return surface.position(v); });
    if (!mesh.normals.empty()) floats("normals", "[3]", [&](std::uint32_t v) { return attributes.normal(v); });
    if (!mesh.uvs.empty()) floats("uvs", "[2]", [&](std::uint32_t v) { return attributes.uv(v); });
    if (!mesh.colours.empty()) floats("colours", "[3]", [&](std::uint32_t v) { return attributes.colour(v); });
}

void HeaderWriter::materials(const Surface& surface) const {
    const Mesh& mesh = surface.mesh();
    const bool known = has_materials(mesh);
    array("uint32_t", "triangle_materials", "", surface.size(),
          [&](TextBuffer& text, TriangleId id) { text << (known ? material_of(surface, id) : 0U); });
    array("@_material", "materials", "", material_count(mesh), [&](TextBuffer& text, std::uint32_t i) {
        const Material material = known ? mesh.materials[i] : Material{};
        add_c_string(text << '{', material.name);
        add_c_floats(text << ',', material.colour);
        add_c_float(text << ',', material.opacity);
        add_c_string(text << ',', texture_name(mesh, material.texture));
        add_c_string(text << ',', texture_name(mesh, material.alpha_texture));
        text << '}';
    });
}

void write_header_with_textures(const std::filesystem::path& path, const Mesh& mesh,
                                const std::function<void(const HeaderWriter&)>& write) {
    OutputFile file(path);
    CompanionFiles textures(path);
    // A pipe has no folder to put them in.
    write(HeaderWriter(file, path.stem().string(),
                       file.is_stream() ? std::vector<std::string>() : textures.place_textures(mesh)));
    file.finish();
    textures.commit();
    file.commit();
}

std::uint32_t most_corners(const ConvexPolygons& polygons) {
    return polygons.empty() ? 0 : std::ranges::max(polygons.outlines, {}, &Range::count).count;
}

}  // namespace cleave
