#include "writers/tree_json.hpp"

#include <nlohmann/json.hpp>

#include "cleave/text/printable.hpp"
#include "writers/attributes.hpp"
#include "writers/json_file_writer.hpp"

namespace cleave {
namespace {

constexpr int kTreeFormatVersion = 1;

// Separators that put each element of an array on its own line, or all of them on one line.
constexpr std::string_view kJsonRows = ",\n";
constexpr std::string_view kJsonNumbers = ",";

std::string json_name(std::string_view name) { return JsonWriter::quoted(printable(name)); }

void add_json_material(TextBuffer& text, const Mesh& mesh, const Material& material) {
    text << R"({"name":)" << json_name(material.name);
    (text << R"(,"colour":[)").join(material.colour, ",") << R"(],"opacity":)" << material.opacity;
    if (material.texture) text << R"(,"texture":)" << json_name(mesh.textures[*material.texture].name);
    text << '}';
}

}  // namespace

void write_tree_json(OutputFile& file, const Surface& surface, std::string_view kind, const Json& settings,
                     std::size_t nodes, const RowWriter& node, const ConvexPolygons* polygons) {
    const Mesh& mesh = surface.mesh();
    JsonFileWriter json(file);
    json.fields(
        Json{{"format", "cleave-tree"}, {"version", kTreeFormatVersion}, {"tree", kind}, {"settings", settings}});
    json.rows("positions", surface.vertex_count(), kJsonRows, [&](TextBuffer& text, std::uint32_t vertex) {
        (text << '[').point(mesh.origin, surface.position(vertex), ",") << ']';
    });
    json.rows("triangles", surface.size(), kJsonRows,
              [&](TextBuffer& text, TriangleId id) { (text << '[').join(surface.triangles()[id], ",") << ']'; });
    if (surface.pieces() != nullptr) {
        json.rows("sources", surface.size(), kJsonNumbers,
                  [&](TextBuffer& text, TriangleId id) { text << surface.source(id); });
    }
    if (!mesh.file_triangles.empty()) {
        json.rows("file_triangles", surface.size(), kJsonNumbers,
                  [&](TextBuffer& text, TriangleId id) { text << mesh.file_triangles[surface.source(id)]; });
    }
    if (!mesh.triangle_objects.empty()) {
        json.rows("objects", mesh.objects.size(), kJsonRows,
                  [&](TextBuffer& text, std::uint32_t i) { text << json_name(mesh.objects[i]); });
        json.rows("triangle_objects", surface.size(), kJsonNumbers,
                  [&](TextBuffer& text, TriangleId id) { text << mesh.triangle_objects[surface.source(id)]; });
    }
    if (has_materials(mesh)) {
        json.rows("materials", mesh.materials.size(), kJsonRows,
                  [&](TextBuffer& text, std::uint32_t i) { add_json_material(text, mesh, mesh.materials[i]); });
        json.rows("triangle_materials", surface.size(), kJsonNumbers,
                  [&](TextBuffer& text, TriangleId id) { text << material_of(surface, id); });
    }
    if (polygons != nullptr) {
        json.rows("polygons", polygons->size(), kJsonRows, [&](TextBuffer& text, PolygonId id) {
            add_json_ids(text, polygons->outlines[id], [&](std::uint32_t i) { return polygons->corners[i]; });
        });
        json.rows("triangle_polygons", surface.size(), kJsonNumbers,
                  [&](TextBuffer& text, TriangleId id) { text << polygons->triangle_polygons[id]; });
    }
    json.rows("nodes", nodes, kJsonRows, node);
    json.finish();
}

}  // namespace cleave
