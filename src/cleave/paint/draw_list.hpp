// The four orders as one kind of list.
#pragma once

#include <array>
#include <vector>

#include "cleave/bsp/bsp.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/octree/octree.hpp"

namespace cleave {

// All but the first paint with no depth test.
enum class Order : std::uint8_t { depth_buffer, file, centroid, octree, bsp };
inline constexpr std::array kPaintingOrders{Order::file, Order::centroid, Order::octree, Order::bsp};

// What orders are made from. A tree may be null if its order is not asked for.
struct Subject {
    const Mesh* mesh = nullptr;
    const Octree* octree = nullptr;
    const Bsp* bsp = nullptr;
};

struct DrawList {
    Surface surface;
    std::vector<TriangleId> triangles;  // of the surface, in the order to paint them
};

// Every triangle of the order's surface once. Order::depth_buffer gives file order.
DrawList draw_list(const Subject& subject, Order order, const Viewpoint& viewpoint);

// A triangle seen edge-on counts as facing away.
bool faces_away(const Surface& surface, TriangleId id, const Viewpoint& viewpoint);

// Removes the triangles that face away from the viewpoint.
void drop_back_faces(DrawList& list, const Viewpoint& viewpoint);

// Three vertex numbers of the surface for each triangle of the list.
std::vector<glm::uvec3> index_buffer(const DrawList& list);

}  // namespace cleave
