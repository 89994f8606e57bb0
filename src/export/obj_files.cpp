#include "export/obj_files.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "export/attributes.hpp"
#include "export/material_files.hpp"
#include "export/text_output.hpp"

namespace cleave {
namespace {

// Returns each vertex's normal as OBJ counts them, from 1; or 0 where the surface is flat.
std::vector<std::uint32_t> write_obj_vertices(OutputFile& file, const Surface& surface) {
    const Mesh& mesh = surface.mesh();
    const SurfaceAttributes attributes(surface);
    write_rows(file, surface.vertex_count(), "", [&](TextBuffer& text, std::uint32_t vertex) {
        (text << "v ").point(mesh.origin, surface.position(vertex), " ");
        if (!mesh.colours.empty()) (text << ' ').join(glm::clamp(attributes.colour(vertex), 0.0F, 1.0F), " ");
        text << '\n';
    });
    write_rows(file, mesh.uvs.empty() ? 0 : surface.vertex_count(), "", [&](TextBuffer& text, std::uint32_t vertex) {
        (text << "vt ").join(attributes.uv(vertex), " ") << '\n';
    });

    std::vector<std::uint32_t> normals(surface.vertex_count());
    if (mesh.normals.empty()) return normals;
    std::uint32_t count = 0;
    for (std::uint32_t vertex = 0; vertex < normals.size(); ++vertex) {
        if (attributes.normal(vertex) != glm::vec3(0)) normals[vertex] = ++count;
    }
    write_rows(file, normals.size(), "", [&](TextBuffer& text, std::uint32_t vertex) {
        if (normals[vertex] != 0) (text << "vn ").join(attributes.normal(vertex), " ") << '\n';
    });
    return normals;
}

void add_obj_face(TextBuffer& text, glm::uvec3 corners, bool textured, std::span<const std::uint32_t> normals) {
    const bool smooth = normals[corners.x] != 0 && normals[corners.y] != 0 && normals[corners.z] != 0;
    text << 'f';
    for (const std::uint32_t vertex : {corners.x, corners.y, corners.z}) {
        text << ' ' << vertex + 1 << (textured || smooth ? "/" : "");
        if (textured) text << vertex + 1;
        if (smooth) text << '/' << normals[vertex];
    }
    text << '\n';
}

}  // namespace

void write_ordered_obj(const std::filesystem::path& path, const DrawList& list, const std::filesystem::path& model) {
    refuse_to_overwrite(path, model);
    const Surface& surface = list.surface;
    OutputFile file(path);
    std::optional<MaterialFiles> materials;
    if (needs_material_library(surface.mesh()) && !file.is_stream()) materials.emplace(surface.mesh(), path, model);

    file.write("# Paint these faces in the order that they are listed. Made by cleave.\n");
    if (materials) file.write("mtllib " + materials->library_name() + "\n");
    const std::vector<std::uint32_t> normals = write_obj_vertices(file, surface);
    write_rows(file, list.triangles.size(), "", [&](TextBuffer& text, std::uint32_t place) {
        const TriangleId id = list.triangles[place];
        if (materials && (place == 0 || material_of(surface, id) != material_of(surface, list.triangles[place - 1])))
            text << "usemtl " << materials->material_name(material_of(surface, id)) << '\n';
        add_obj_face(text, surface.triangles()[id], !surface.mesh().uvs.empty(), normals);
    });

    file.finish();
    if (materials) materials->commit();
    file.commit();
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
