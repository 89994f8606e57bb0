// The centroid sort and the ordering table, for a renderer that sorts whole polygons. `polygons` groups the mesh's own
// triangles, as join_polygons() does. Polygons with equal keys keep their order.
#pragma once

#include "paint/ordering_table.hpp"

namespace cleave {

// A polygon's centroid is taken to be the mean of its corners.
DrawList centroid_polygon_list(const Mesh& mesh, const ConvexPolygons& polygons, const Viewpoint& viewpoint);
DrawList table_polygon_list(const Mesh& mesh, const ConvexPolygons& polygons, const Camera& camera,
                            const TableSettings& table);

}  // namespace cleave
