// The table of draw orders: first those that need no tree, then one for each kind of tree that provides an order.
#pragma once

#include "paint/ordering_table.hpp"
#include "trees/tree.hpp"

namespace cleave {

struct OrderType {
    std::string_view name;  // the value of --order, and a key in JSON
    std::string_view title;
    std::string_view help;
    // Exactly one of these is set: the kind of tree that produces the order, or a function that sorts the mesh.
    const TreeType* tree = nullptr;
    DrawList (*sort)(const Surface&, const Camera&, const TableSettings&) = nullptr;
    // The same for whole polygons, or null.
    DrawList (*sort_polygons)(const Mesh&, const ConvexPolygons&, const Camera&, const TableSettings&) = nullptr;
};

// A row of the table.
using Order = const OrderType*;

std::span<const Order> all_orders();
// Returns every order except the depth buffer. These are drawn with no depth test.
std::span<const Order> painting_orders();

// The depth buffer "order" draws in file order, with a depth test.
Order depth_buffer_order();
Order file_order();
Order centroid_order();
Order table_order();
// Whether it is one of those two, which sort by depth and can be mended.
bool is_sort(Order order);
// Returns null if that kind of tree provides no order.
Order order_of(const TreeType& type);
// Returns the first order that is correct from every viewpoint.
Order exact_order();

// An order together with the model and the tree that it needs, which can be called as a Sorter.
struct OrderSource {
    Order order = file_order();
    Shared<Model> model;
    Shared<Tree> tree;  // null for the orders that need none
    TableSettings table;
    Shared<Pieces> mended;          // what a sort paints in place of the mesh's triangles, if it is set
    Shared<ConvexPolygons> joined;  // the mesh's polygons, for an order with no tree that keeps them whole

    Surface surface() const;
    // Null if it orders triangles.
    const ConvexPolygons* polygons() const { return tree ? tree->polygons() : joined.get(); }

    // Lists every triangle of the order's surface once, in the order to draw them.
    DrawList operator()(const Camera& camera) const;

    bool operator==(const OrderSource&) const = default;
};

}  // namespace cleave
