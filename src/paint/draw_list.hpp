// Triangles in the order to paint them.
#pragma once

#include <functional>
#include <vector>

#include "cleave/geometry/camera.hpp"
#include "cleave/mesh/polygons.hpp"
#include "cleave/mesh/surface.hpp"

namespace cleave {

struct DrawList {
    Surface surface;
    std::vector<TriangleId> triangles;  // ids in `surface`, in draw order
    // If it is set, the order is one of these polygons, and the triangles of each follow each other.
    const ConvexPolygons* polygons = nullptr;
};

// A function that lists every triangle of a surface once, in draw order for the camera. It must be thread-safe.
using Sorter = std::function<DrawList(const Camera&)>;

DrawList file_order_list(const Mesh& mesh);
// Sorts by the distance from the eye to each centroid or, for an orthographic camera, by its depth.
DrawList centroid_order_list(const Surface& surface, const Viewpoint& viewpoint);

// A stable radix sort on the high 32 bits.
void sort_by_high_half(std::vector<std::uint64_t>& items);

// A triangle seen edge-on counts as facing away.
bool faces_away(const Surface& surface, TriangleId id, const Viewpoint& viewpoint);

// Removes the triangles that face away from the viewpoint.
void drop_back_faces(DrawList& list, const Viewpoint& viewpoint);

// Returns three vertex indices into the surface for each triangle of the list.
std::vector<glm::uvec3> index_buffer(const DrawList& list);

}  // namespace cleave
