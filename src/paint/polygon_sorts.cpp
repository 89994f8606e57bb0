#include "paint/polygon_sorts.hpp"

#include "cleave/geometry/depth_key.hpp"

namespace cleave {
namespace {

// key_of(corners) gives each polygon a number, and the lowest is painted first.
DrawList list_by_polygon_keys(const Mesh& mesh, const ConvexPolygons& polygons, const auto& key_of) {
    std::vector<std::uint64_t> items(polygons.size());
    std::vector<glm::vec3> corners;
    for (PolygonId id = 0; id < polygons.size(); ++id) {
        corners.clear();
        for (const std::uint32_t vertex : polygons.corners_of(id)) corners.push_back(mesh.positions[vertex]);
        items[id] = std::uint64_t{key_of(corners)} << 32 | id;
    }
    sort_by_high_half(items);

    std::vector<std::uint32_t> next_places(polygons.size());
    std::uint32_t place = 0;
    for (const std::uint64_t item : items) {
        const auto id = static_cast<PolygonId>(item);
        next_places[id] = place;
        place += polygons.outlines[id].count - 2;
    }
    DrawList list{Surface(mesh), std::vector<TriangleId>(mesh.triangles.size()), &polygons};
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id)
        list.triangles[next_places[polygons.triangle_polygons[id]]++] = id;
    return list;
}

}  // namespace

DrawList centroid_polygon_list(const Mesh& mesh, const ConvexPolygons& polygons, const Viewpoint& viewpoint) {
    return list_by_polygon_keys(mesh, polygons, [&](std::span<const glm::vec3> corners) {
        glm::dvec3 sum(0);
        for (const glm::vec3 corner : corners) sum += corner;
        return far_first_key(sum / static_cast<double>(corners.size()), viewpoint);
    });
}

DrawList table_polygon_list(const Mesh& mesh, const ConvexPolygons& polygons, const Camera& camera,
                            const TableSettings& table) {
    const TableScale scale(mesh, camera, table);
    return list_by_polygon_keys(mesh, polygons, [&](std::span<const glm::vec3> corners) {
        return table.size - 1 - static_cast<std::uint32_t>(scale.polygon_key(corners));
    });
}

}  // namespace cleave
