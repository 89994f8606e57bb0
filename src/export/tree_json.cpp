#include "cleave/import/text.hpp"
#include "cleave/octree/inspect.hpp"
#include "export/attributes.hpp"
#include "export/text_output.hpp"
#include "export/tree_files.hpp"

namespace cleave {
namespace {

constexpr std::string_view kJsonRows = ",\n";
constexpr std::string_view kJsonNumbers = ",";

void add_json_string(TextBuffer& text, std::string_view name) {
    text << '"';
    for (const char letter : printable(name)) text << (letter == '"' || letter == '\\' ? "\\" : "") << letter;
    text << '"';
}

void write_json_array(OutputFile& file, std::string_view key, std::size_t count, std::string_view separator,
                      const RowWriter& row) {
    file.write(fmt::format(",\n\"{}\": [\n", key));
    write_rows(file, count, separator, row);
    file.write("\n]");
}

void write_json_names(OutputFile& file, const Surface& surface) {
    const Mesh& mesh = surface.mesh();
    if (!mesh.triangle_objects.empty()) {
        write_json_array(file, "objects", mesh.objects.size(), kJsonRows,
                         [&](TextBuffer& text, std::uint32_t i) { add_json_string(text, mesh.objects[i]); });
        write_json_array(file, "triangle_objects", surface.size(), kJsonNumbers,
                         [&](TextBuffer& text, TriangleId id) { text << mesh.triangle_objects[surface.source(id)]; });
    }
    if (!has_materials(mesh)) return;
    write_json_array(file, "materials", mesh.materials.size(), kJsonRows, [&](TextBuffer& text, std::uint32_t i) {
        const Material& material = mesh.materials[i];
        add_json_string(text << R"({"name":)", material.name);
        (text << R"(,"colour":[)").join(material.colour, ",") << R"(],"opacity":)" << material.opacity;
        if (material.texture) add_json_string(text << R"(,"texture":)", mesh.textures[*material.texture].name);
        text << '}';
    });
    write_json_array(file, "triangle_materials", surface.size(), kJsonNumbers,
                     [&](TextBuffer& text, TriangleId id) { text << material_of(surface, id); });
}

void write_json_tree(OutputFile& file, const Surface& surface, std::string_view kind, std::string_view settings,
                     std::size_t nodes, const RowWriter& node) {
    file.write(fmt::format("{{\n\"format\": \"cleave-tree\",\n\"version\": 1,\n\"tree\": \"{}\",\n\"settings\": {}",
                           kind, settings));
    write_json_array(file, "positions", surface.vertex_count(), kJsonRows, [&](TextBuffer& text, std::uint32_t vertex) {
        (text << '[').point(surface.mesh().origin, surface.position(vertex), ",") << ']';
    });
    write_json_array(file, "triangles", surface.size(), kJsonRows,
                     [&](TextBuffer& text, TriangleId id) { (text << '[').join(surface.triangles()[id], ",") << ']'; });
    if (surface.pieces() != nullptr) {
        write_json_array(file, "sources", surface.size(), kJsonNumbers,
                         [&](TextBuffer& text, TriangleId id) { text << surface.source(id); });
    }
    write_json_names(file, surface);
    write_json_array(file, "nodes", nodes, kJsonRows, node);
    file.write("\n}\n");
}

// The numbers from `first` on, or what `table` holds for them.
void add_json_ids(TextBuffer& text, std::uint32_t first, std::uint32_t count, std::span<const TriangleId> table = {}) {
    text << '[';
    for (std::uint32_t i = first; i < first + count; ++i)
        text << (i > first ? "," : "") << (table.empty() ? i : table[i]);
    text << ']';
}

void add_json_child(TextBuffer& text, NodeId child) {
    if (child == kNoNode) {
        text << "null";
    } else {
        text << child;
    }
}

}  // namespace

void write_tree_json(OutputFile& file, const Mesh& mesh, const Octree& tree, std::string_view settings) {
    const std::vector<Box> cells = node_cells(tree);
    const auto add_node = [&](TextBuffer& text, NodeId id) {
        const OctreeNode& node = tree.nodes[id];
        (text << R"({"min":[)").point(mesh.origin, cells[id].min, ",");
        (text << R"(],"max":[)").point(mesh.origin, cells[id].max, ",");
        add_json_ids(text << R"(],"children":)", node.first_child, std::popcount(node.child_mask));
        add_json_ids(text << R"(,"triangles":)", node.references.first, node.own, tree.references);
        text << '}';
    };
    write_json_tree(file, Surface(mesh, tree.pieces), "octree", settings, tree.nodes.size(), add_node);
}

void write_tree_json(OutputFile& file, const Mesh& mesh, const Bsp& tree, std::string_view settings) {
    const auto add_node = [&](TextBuffer& text, NodeId id) {
        const BspNode& node = tree.nodes[id];
        if (node.has_plane()) {
            (text << R"({"plane":[)").plane(mesh.origin, node.plane, ",") << ']';
        } else {
            text << R"({"plane":null)";
        }
        add_json_child(text << R"(,"front":)", node.front);
        add_json_child(text << R"(,"back":)", node.back);
        add_json_ids(text << R"(,"triangles":)", node.pieces.first, node.own);
        text << '}';
    };
    write_json_tree(file, Surface(mesh, tree.pieces), "bsp", settings, tree.nodes.size(), add_node);
}

}  // namespace cleave
