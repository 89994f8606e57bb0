#include "writers/obj_files.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <tuple>

#include "writers/attributes.hpp"
#include "writers/material_files.hpp"
#include "writers/text_output.hpp"

namespace cleave {
namespace {

// Each vertex's indices in an OBJ, which count from 1.
struct ObjIndices {
    std::vector<std::uint32_t> positions;
    std::vector<std::uint32_t> normals;  // 0 where the surface is flat-shaded
    bool textured = false;               // if so, every vertex has texture coordinates of its own
};

// With `welded`, vertices of the same position and colour share a `v` line.
ObjIndices write_obj_vertices(OutputFile& file, const Surface& surface, bool welded) {
    const Mesh& mesh = surface.mesh();
    const SurfaceAttributes attributes(surface);
    const std::uint32_t count = surface.vertex_count();
    ObjIndices indices{std::vector<std::uint32_t>(count), std::vector<std::uint32_t>(count), !mesh.uvs.empty()};
    std::vector<bool> listed(count, true);
    std::iota(indices.positions.begin(), indices.positions.end(), 1U);
    std::map<std::array<float, 6>, std::uint32_t> lines;
    for (std::uint32_t vertex = 0; welded && vertex < count; ++vertex) {
        const glm::vec3 at = surface.position(vertex);
        const glm::vec3 colour = mesh.colours.empty() ? glm::vec3(0) : attributes.colour(vertex);
        const auto [line, is_new] = lines.try_emplace({at.x, at.y, at.z, colour.r, colour.g, colour.b},
                                                      static_cast<std::uint32_t>(lines.size() + 1));
        indices.positions[vertex] = line->second;
        listed[vertex] = is_new;
    }
    write_rows(file, count, "", [&](TextBuffer& text, std::uint32_t vertex) {
        if (!listed[vertex]) return;
        (text << "v ").point(mesh.origin, surface.position(vertex), " ");
        if (!mesh.colours.empty()) (text << ' ').join(glm::clamp(attributes.colour(vertex), 0.0F, 1.0F), " ");
        text << '\n';
    });
    write_rows(file, indices.textured ? count : 0, "", [&](TextBuffer& text, std::uint32_t vertex) {
        (text << "vt ").join(attributes.uv(vertex), " ") << '\n';
    });

    if (mesh.normals.empty()) return indices;
    std::uint32_t normals = 0;
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        if (attributes.normal(vertex) != glm::vec3(0)) indices.normals[vertex] = ++normals;
    }
    write_rows(file, count, "", [&](TextBuffer& text, std::uint32_t vertex) {
        if (indices.normals[vertex] != 0) (text << "vn ").join(attributes.normal(vertex), " ") << '\n';
    });
    return indices;
}

void add_obj_face(TextBuffer& text, std::span<const std::uint32_t> corners, const ObjIndices& indices) {
    const bool smooth =
        std::ranges::all_of(corners, [&](std::uint32_t vertex) { return indices.normals[vertex] != 0; });
    text << 'f';
    for (const std::uint32_t vertex : corners) {
        text << ' ' << indices.positions[vertex] << (indices.textured || smooth ? "/" : "");
        if (indices.textured) text << vertex + 1;
        if (smooth) text << '/' << indices.normals[vertex];
    }
    text << '\n';
}

// An ordinary mesh has objects and welded positions, which a list for one eye has no use for.
void write_list_obj(OutputFile& file, const std::filesystem::path& path, const DrawList& list, bool ordinary,
                    std::span<const std::filesystem::path> inputs) {
    const Surface& surface = list.surface;
    const Mesh& mesh = surface.mesh();
    std::optional<MaterialFiles> materials;
    const auto is_named = [](const Material& material) { return !material.name.empty(); };
    const bool names_matter = ordinary && has_materials(mesh) && std::ranges::any_of(mesh.materials, is_named);
    if ((names_matter || needs_material_library(mesh)) && !file.is_stream()) materials.emplace(mesh, path, inputs);
    const std::vector<std::string> objects =
        ordinary && has_objects(mesh) ? distinct_obj_words(mesh.objects, "object") : std::vector<std::string>{};

    file.write(ordinary ? "# Made by cleave.\n"
                        : "# Paint these faces in the order that they are listed. Made by cleave.\n");
    if (materials) file.write("mtllib " + materials->library_name() + "\n");
    const ObjIndices indices = write_obj_vertices(file, surface, ordinary);
    write_rows(file, list.triangles.size(), "", [&](TextBuffer& text, std::uint32_t place) {
        const TriangleId id = list.triangles[place];
        const auto changes = [&](const std::vector<std::uint32_t>& by_source) {
            return place == 0 || by_source[surface.source(id)] != by_source[surface.source(list.triangles[place - 1])];
        };
        // Some readers forget the material at each new object.
        const bool new_object = !objects.empty() && changes(mesh.triangle_objects);
        if (new_object) text << "o " << objects[mesh.triangle_objects[surface.source(id)]] << '\n';
        if (materials && (new_object || changes(mesh.triangle_materials)))
            text << "usemtl " << materials->material_name(material_of(surface, id)) << '\n';
        if (list.polygons == nullptr) return add_obj_face(text, {&surface.triangles()[id].x, 3}, indices);
        const std::vector<PolygonId>& polygon_of = list.polygons->triangle_polygons;
        if (place == 0 || polygon_of[id] != polygon_of[list.triangles[place - 1]])
            add_obj_face(text, list.polygons->corners_of(polygon_of[id]), indices);
    });

    file.finish();
    if (materials) materials->commit();
    file.commit();
}

}  // namespace

void write_ordered_obj(const std::filesystem::path& path, const DrawList& list,
                       std::span<const std::filesystem::path> inputs) {
    refuse_to_overwrite(path, inputs);
    OutputFile file(path);
    write_list_obj(file, path, list, false, inputs);
}

void write_mesh_obj(OutputFile& file, const std::filesystem::path& path, const Surface& surface,
                    std::span<const std::filesystem::path> inputs) {
    DrawList list{surface, std::vector<TriangleId>(surface.size())};
    std::iota(list.triangles.begin(), list.triangles.end(), TriangleId{0});
    write_list_obj(file, path, list, true, inputs);
}

void write_lines_obj(OutputFile& file, glm::dvec3 origin, std::span<const Segment> segments) {
    const auto before = [](const glm::vec3& a, const glm::vec3& b) {
        return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
    };
    std::vector<glm::vec3> points;
    points.reserve(segments.size() * 2);
    for (const Segment& segment : segments) points.insert(points.end(), segment.begin(), segment.end());
    std::sort(points.begin(), points.end(), before);
    points.erase(std::unique(points.begin(), points.end()), points.end());

    const auto number = [&](const glm::vec3& point) {
        return static_cast<std::uint32_t>(std::lower_bound(points.begin(), points.end(), point, before) -
                                          points.begin());
    };
    std::vector<std::pair<std::uint32_t, std::uint32_t>> lines;
    for (const Segment& segment : segments) {
        if (segment[0] != segment[1]) lines.emplace_back(std::minmax({number(segment[0]), number(segment[1])}));
    }
    std::sort(lines.begin(), lines.end());
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());

    file.write("# A tree's cells as lines. Made by cleave.\n");
    write_rows(file, points.size(), "",
               [&](TextBuffer& text, std::uint32_t i) { (text << "v ").point(origin, points[i], " ") << '\n'; });
    write_rows(file, lines.size(), "", [&](TextBuffer& text, std::uint32_t i) {
        text << "l " << lines[i].first + 1 << ' ' << lines[i].second + 1 << '\n';
    });
}

}  // namespace cleave
