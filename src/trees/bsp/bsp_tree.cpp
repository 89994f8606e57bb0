#include "trees/bsp/bsp_tree.hpp"

#include <fmt/format.h>

#include "cleave/support/stopwatch.hpp"
#include "report/number_text.hpp"
#include "trees/bsp/bsp_type.hpp"

namespace cleave {

Shared<Tree> BspTree::build(const Shared<Model>& model, const TreeSettings& settings, Progress& progress) {
    BspSettings own = settings.bsp;
    own.budget_bytes = settings.budget_bytes();
    const Stopwatch watch;
    const Shared<Bsp> bsp = share(build_bsp(model->mesh, own, &progress));
    const double build_ms = watch.milliseconds();
    return std::make_shared<BspTree>(model, bsp, cleave::statistics(*bsp), build_ms);
}

BspTree::BspTree(Shared<Model> model, Shared<Bsp> bsp, const BspStats& stats, double build_ms)
    : Tree(bsp_type(), std::move(model),
           {static_cast<std::uint32_t>(stats.nodes), stats.depth, stats.bytes, stats.limited, build_ms}, bsp->pieces,
           nullptr),
      bsp_(std::move(bsp)),
      stats_(stats) {}

NodeTable BspTree::make_nodes() const {
    std::vector<Node> nodes;
    std::vector<Plane> planes;
    nodes.reserve(stats_.nodes);
    planes.reserve(stats_.nodes);
    for (const BspNode& node : bsp_->nodes) {
        nodes.push_back({bsp_->bounds[nodes.size()], node.pieces, node.own, node.pieces.count, node.stop});
        planes.push_back(node.plane);
    }
    NodeTable table(std::move(nodes), std::move(planes));
    for (NodeId id = 0; id < table.size(); ++id) {
        if (bsp_->nodes[id].front != kNoNode) table.link(id, 0, bsp_->nodes[id].front);
        if (bsp_->nodes[id].back != kNoNode) table.link(id, 1, bsp_->nodes[id].back);
    }
    return table;
}

Culled BspTree::cull(const Frustum& frustum, const CullObserver& observer) const {
    return cleave::cull(*bsp_, frustum, observer);
}

std::vector<TriangleId> BspTree::back_to_front(const Viewpoint& viewpoint) const {
    std::vector<TriangleId> order;
    cleave::back_to_front(mesh(), *bsp_, viewpoint, order);
    return order;
}

Record BspTree::own_statistics() const {
    return {{"nodes", Figure::count(stats_.nodes)},
            {"depth", Figure::count(stats_.depth)},
            {"cuts", Figure::count(stats_.cuts), "Cuts", "How often a plane cut a polygon in two."},
            {"polygons", Figure::count(stats_.polygons), polygons() != nullptr ? "Polygons" : "",
             "The number of convex polygons after joining and cutting."},
            {"triangles", Figure::count(stats_.triangles), polygons() != nullptr ? "Triangles" : "Pieces",
             "The number of triangles after cutting."},
            {"slivers", Figure::count(stats_.slivers)},
            {"exact", Figure::flag(stats_.exact), "Exact order",
             "If a limit stops the tree, the triangles in its leaves are sorted by centroid, which is approximate."}};
}

// A BSP tree is deep, so each level gets a single letter: F for front or B for back.
std::string BspTree::path_text(const NodePath& path) const {
    std::string text = path.size() > 1 ? "root " : "root";
    for (std::size_t i = 1; i < path.size(); ++i) text += path[i] == 0 ? 'F' : 'B';
    return text;
}

std::string BspTree::own_stop_text(NodeId id) const {
    const BspNode& node = bsp_->nodes[id];
    if (node.stop == Stop::none) return "Its plane splits the remaining polygons into front and back.";
    if (node.has_plane()) return "A leaf: all that it holds lies in its plane.";
    return fmt::format("Not subdivided: it holds no more than {}.", count_text(bsp_->settings.max_triangles));
}

std::string BspTree::finished_text() const {
    return stats_.exact
               ? "Every polygon lies in a plane of the tree, so the order is exact."
               : "Max triangles stopped the splitting, so leaves are sorted by centroid and the order is approximate.";
}

}  // namespace cleave
