#include <algorithm>

#include "cleave/import/encoding.hpp"
#include "cleave/import/text.hpp"
#include "cleave/octree/inspect.hpp"
#include "export/attributes.hpp"
#include "export/text_output.hpp"
#include "export/tree_files.hpp"

namespace cleave {
namespace {

// In these texts @ stands for the file's name as an identifier, and $ for the same in capitals.
constexpr std::string_view kHeaderOpening = R"(/* A spatial tree with its geometry, as C99 arrays. Made by cleave.
 *
 * @_origin: add it to a point here to get the model file's coordinates.
 * @_positions: the vertices. Normals, uvs and colours match them, if there are any.
 * @_triangles: three vertices each. Where the tree cut the model, they are its pieces.
 * @_sources: for each triangle, the model's triangle that it lies on.
 * @_triangle_materials: for each triangle, an index into the materials.
 * @_nodes: node 0 is the root, and a parent comes before its children.
 */
#ifndef $_H_INCLUDED
#define $_H_INCLUDED

#include <stdint.h>

typedef struct {
    const char *name;    /* UTF-8 */
    float colour[3];     /* diffuse, sRGB */
    float opacity;
    const char *texture; /* a file name, or "" */
} @_material;
)";

constexpr std::string_view kOctreeNodeType = R"(
/* An octant's number has bit 0, 1 and 2 set for the high half in x, y and z. */
typedef struct {
    float min[3], max[3];              /* its cell */
    uint32_t first_child, child_count; /* the children follow each other in @_nodes, by octant */
    uint32_t first, count;             /* its own triangles' ids are @_references[first] and on */
    uint8_t child_mask;                /* bit i: octant i has a child */
} @_node;
)";

constexpr std::string_view kBspNodeType = R"(
/* To paint far to near: the child on the other side from the eye, the node's own triangles, the other child. */
typedef struct {
    float plane[4];        /* the front is where ax + by + cz + d > 0; all 0 in a leaf that a limit left */
    int32_t front, back;   /* into @_nodes, or -1 */
    uint32_t first, count; /* its own triangles are @_triangles[first] and on */
} @_node;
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

// Octal escapes for all that could end the string or form a trigraph, and for all but ASCII.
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

template <glm::length_t Length>
void add_c_floats(TextBuffer& text, const glm::vec<Length, float>& numbers) {
    for (glm::length_t i = 0; i < Length; ++i) add_c_float(text << (i > 0 ? ',' : '{'), numbers[i]);
    text << '}';
}

class HeaderWriter {
public:
    HeaderWriter(OutputFile& file, std::string_view name) : file_(&file), lower_(c_identifier(name)), upper_(lower_) {
        for (char& letter : upper_) letter = letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }

    void write(std::string_view pattern) const {
        std::string text;
        for (const char letter : pattern) text += letter == '@' ? lower_ : letter == '$' ? upper_ : std::string{letter};
        file_->write(text);
    }

    void define(std::string_view name, std::size_t value) const {
        write(fmt::format("#define $_{} {}\n", name, value));
    }

    // C has no empty arrays, so one with no rows gets a row of zeros.
    void array(std::string_view type, std::string_view name, std::string_view inner, std::size_t count,
               const RowWriter& row) const {
        write(fmt::format("\nstatic const {} @_{}[{}]{} = {{\n", type, name, std::max<std::size_t>(count, 1), inner));
        write_rows(*file_, count, ",", [&](TextBuffer& text, std::uint32_t i) {
            constexpr std::uint32_t kIdsInLine = 16;
            const bool is_id = type == "uint32_t" && inner.empty();
            row(text << (i > 0 && (!is_id || i % kIdsInLine == 0) ? "\n" : ""), i);
        });
        write(count > 0 ? "\n};\n" : "0\n};\n");
    }

    void geometry(const Surface& surface, std::string_view node_type, std::size_t nodes) const {
        const Mesh& mesh = surface.mesh();
        write(kHeaderOpening);
        write(node_type);
        write("\n");
        define("POSITION_COUNT", surface.vertex_count());
        define("TRIANGLE_COUNT", surface.size());
        define("MATERIAL_COUNT", has_materials(mesh) ? mesh.materials.size() : 1);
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
        materials(surface);
    }

    void nodes(std::size_t count, const RowWriter& row) const {
        array("@_node", "nodes", "", count, row);
        write("\n#endif\n");
    }

private:
    void vertices(const Surface& surface) const {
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

    void materials(const Surface& surface) const {
        const Mesh& mesh = surface.mesh();
        const bool known = has_materials(mesh);
        array("uint32_t", "triangle_materials", "", surface.size(),
              [&](TextBuffer& text, TriangleId id) { text << (known ? material_of(surface, id) : 0U); });
        array("@_material", "materials", "", known ? mesh.materials.size() : 1, [&](TextBuffer& text, std::uint32_t i) {
            const Material material = known ? mesh.materials[i] : Material{};
            add_c_string(text << '{', material.name);
            add_c_floats(text << ',', material.colour);
            add_c_float(text << ',', material.opacity);
            add_c_string(text << ',', material.texture ? mesh.textures[*material.texture].name : "");
            text << '}';
        });
    }

    OutputFile* file_;
    std::string lower_;
    std::string upper_;
};

void add_c_child(TextBuffer& text, NodeId child) {
    if (child == kNoNode) {
        text << "-1,";
    } else {
        text << child << ',';
    }
}

}  // namespace

void write_tree_header(OutputFile& file, const Mesh& mesh, const Octree& tree, std::string_view name) {
    const HeaderWriter header(file, name);
    header.geometry(Surface(mesh, tree.pieces), kOctreeNodeType, tree.nodes.size());
    header.write("\n");
    header.define("REFERENCE_COUNT", tree.references.size());
    header.array("uint32_t", "references", "", tree.references.size(),
                 [&](TextBuffer& text, std::uint32_t i) { text << tree.references[i]; });
    const std::vector<Box> cells = node_cells(tree);
    header.nodes(tree.nodes.size(), [&](TextBuffer& text, NodeId id) {
        const OctreeNode& node = tree.nodes[id];
        const auto children = static_cast<std::uint32_t>(std::popcount(node.child_mask));
        add_c_floats(text << '{', cells[id].min);
        add_c_floats(text << ',', cells[id].max);
        text << ',' << (children > 0 ? node.first_child : 0U) << ',' << children << ',' << node.references.first << ','
             << node.own << ',' << std::uint32_t{node.child_mask} << '}';
    });
}

void write_tree_header(OutputFile& file, const Mesh& mesh, const Bsp& tree, std::string_view name) {
    const HeaderWriter header(file, name);
    header.geometry(Surface(mesh, tree.pieces), kBspNodeType, tree.nodes.size());
    header.nodes(tree.nodes.size(), [&](TextBuffer& text, NodeId id) {
        const BspNode& node = tree.nodes[id];
        const glm::vec3 normal = node.plane.normal;
        add_c_floats(text << '{', glm::vec<4, float>(normal, node.plane.offset));
        add_c_child(text << ',', node.front);
        add_c_child(text, node.back);
        text << node.pieces.first << ',' << node.own << '}';
    });
}

}  // namespace cleave
