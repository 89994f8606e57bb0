#include "cleave/mesh/polygons.hpp"

namespace cleave {

void polygon_order(const ConvexPolygons& polygons, std::span<const TriangleId> triangles,
                   std::vector<PolygonId>& order) {
    order.clear();
    if (polygons.empty()) return;
    for (const TriangleId id : triangles) {
        const PolygonId polygon = polygons.triangle_polygons[id];
        if (order.empty() || order.back() != polygon) order.push_back(polygon);
    }
}

}  // namespace cleave
