#include "trees/orders.hpp"

#include <algorithm>
#include <cassert>
#include <deque>

#include "paint/polygon_sorts.hpp"

namespace cleave {
namespace {

DrawList in_file_order(const Surface& surface, const Camera& /*camera*/, const TableSettings& /*table*/) {
    return file_order_list(surface.mesh());
}

DrawList in_centroid_order(const Surface& surface, const Camera& camera, const TableSettings& /*table*/) {
    return centroid_order_list(surface, camera.viewpoint());
}

// Every polygon falls into the only bucket of such a table.
DrawList polygons_in_file_order(const Mesh& mesh, const ConvexPolygons& polygons, const Camera& camera,
                                const TableSettings& /*table*/) {
    return table_polygon_list(mesh, polygons, camera, {.size = 1});
}

DrawList polygons_in_centroid_order(const Mesh& mesh, const ConvexPolygons& polygons, const Camera& camera,
                                    const TableSettings& /*table*/) {
    return centroid_polygon_list(mesh, polygons, camera.viewpoint());
}

const OrderType kDepthBuffer{"depth-buffer", "Depth buffer", "Keeps the nearest surface at each pixel, as games do.",
                             nullptr, in_file_order};
const OrderType kFile{"file",  "File order",  "Paints the triangles as the file lists them.",
                      nullptr, in_file_order, polygons_in_file_order};
const OrderType kCentroid{"centroid", "Centroid order",  "Sorts the triangles by their centroids, farthest first.",
                          nullptr,    in_centroid_order, polygons_in_centroid_order};
const OrderType kTable{"table", "Ordering table", "Sorts the triangles into buckets by depth, as consoles do.",
                       nullptr, table_order_list, table_polygon_list};

}  // namespace

std::span<const Order> all_orders() {
    static std::deque<OrderType> of_trees;
    static const std::vector<Order> orders = [] {
        std::vector<Order> rows{&kDepthBuffer, &kFile, &kCentroid, &kTable};
        for (const TreeType* type : tree_types()) {
            if (type->order)
                rows.push_back(
                    &of_trees.emplace_back(OrderType{type->name, type->order->title, type->order->help, type}));
        }
        return rows;
    }();
    return orders;
}

std::span<const Order> painting_orders() { return all_orders().subspan(1); }

Order depth_buffer_order() { return &kDepthBuffer; }
Order file_order() { return &kFile; }
Order centroid_order() { return &kCentroid; }
Order table_order() { return &kTable; }
bool is_sort(Order order) { return order == &kCentroid || order == &kTable; }

Order order_of(const TreeType& type) {
    const auto found = std::ranges::find(all_orders(), &type, &OrderType::tree);
    return found != all_orders().end() ? *found : nullptr;
}

Order exact_order() {
    const auto found = std::ranges::find_if(
        all_orders(), [](Order order) { return order->tree != nullptr && order->tree->order->exact; });
    assert(found != all_orders().end());
    return *found;
}

Surface OrderSource::surface() const {
    if (tree) return tree->surface();
    return mended ? Surface(model->mesh, *mended) : Surface(model->mesh);
}

DrawList OrderSource::operator()(const Camera& camera) const {
    assert((tree != nullptr) == (order->tree != nullptr));
    if (joined) return order->sort_polygons(model->mesh, *joined, camera, table);
    return tree ? DrawList{surface(), tree->back_to_front(camera.viewpoint()), tree->polygons()}
                : order->sort(surface(), camera, table);
}

}  // namespace cleave
