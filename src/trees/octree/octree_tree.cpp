#include "trees/octree/octree_tree.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cleave/octree/queries.hpp"
#include "cleave/support/stopwatch.hpp"
#include "report/number_text.hpp"
#include "trees/library_queries.hpp"
#include "trees/octree/octree_type.hpp"

namespace cleave {
namespace {

// A subtree with this many references per triangle is bloated. At the default settings, whole models and levels have
// fewer than ten.
constexpr std::uint32_t kBloatedRatio = 64;
// Fewer references than this take under about 10 MB, which is not worth a warning.
constexpr std::size_t kLeastBloatWarnedOf = 250'000;

}  // namespace

Shared<Tree> OctreeTree::build(const Shared<Model>& model, const TreeSettings& settings, Progress& progress) {
    OctreeSettings own = settings.octree;
    own.budget_bytes = settings.budget_bytes();
    const Stopwatch watch;
    const Shared<Octree> octree = share(build_octree(model->mesh, own, &progress));
    const double build_ms = watch.milliseconds();
    return std::make_shared<OctreeTree>(model, octree, cleave::statistics(*octree), build_ms);
}

OctreeTree::OctreeTree(Shared<Model> model, Shared<Octree> octree, const OctreeStats& stats, double build_ms)
    : Tree(octree_type(), std::move(model),
           {static_cast<std::uint32_t>(stats.nodes), stats.depth, stats.bytes, stats.limited, build_ms}, octree->pieces,
           &octree->references),
      octree_(std::move(octree)),
      stats_(stats),
      straddled_leaves_(std::ranges::count(octree_->nodes, Stop::straddling, &OctreeNode::stop)),
      bloat_(stats.references >= kLeastBloatWarnedOf ? find_bloat(*octree_, kBloatedRatio) : Bloat{}) {}

NodeTable OctreeTree::make_nodes() const {
    const std::vector<OctreeNode>& own = octree_->nodes;
    std::vector<Node> nodes(own.size());
    nodes[0].box = octree_->root;
    const auto for_each_child = [&](NodeId parent, const auto& visit) {
        NodeId child = own[parent].first_child;
        for (unsigned left = own[parent].child_mask; left != 0; left &= left - 1)
            visit(std::countr_zero(left), child++);
    };
    for (NodeId id = 0; id < own.size(); ++id) {
        nodes[id] = {nodes[id].box, own[id].references, own[id].own, own[id].triangles, own[id].stop};
        for_each_child(id,
                       [&](unsigned octant, NodeId child) { nodes[child].box = octant_cell(nodes[id].box, octant); });
    }
    NodeTable table(std::move(nodes));
    for (NodeId id = 0; id < own.size(); ++id)
        for_each_child(id, [&](unsigned octant, NodeId child) { table.link(id, octant, child); });
    return table;
}

NodeId OctreeTree::node_holding(TriangleId triangle, glm::vec3 point) const {
    if (octree_->settings.straddle == Straddle::enclose) return Tree::node_holding(triangle, point);
    const Surface listed = surface();
    const auto lists_triangle = [&](NodeId id) {
        if (id == kNoNode) return false;
        const OctreeNode& node = octree_->nodes[id];
        return std::ranges::any_of(std::span(octree_->references).subspan(node.references.first, node.own),
                                   [&](TriangleId piece) { return listed.source(piece) == triangle; });
    };
    const NodeId at_point = node_at(*octree_, point);
    if (lists_triangle(at_point)) return at_point;

    // Rounding may have put a point on a cell's face into the neighbouring cell, so try nudging it along each of the
    // eight diagonals. The point was interpolated from the triangle's vertices, so its error on each axis is a few ulps
    // of their coordinates.
    constexpr float kRounding = 4 * std::numeric_limits<float>::epsilon();
    const Box box = bounds(Surface(mesh()).corners(triangle));
    const glm::vec3 nudge = glm::max(-box.min, box.max) * kRounding + std::numeric_limits<float>::min();
    NodeId filled = 0;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const glm::vec3 toward = glm::vec3(corner & 1U, corner >> 1 & 1U, corner >> 2) * 2.0F - 1.0F;
        const NodeId node = node_at(*octree_, point + toward * nudge);
        if (lists_triangle(node)) return node;
        if (node != kNoNode && octree_->nodes[node].triangles > 0) filled = node;
    }
    // Under Straddle::vertex, the triangle may not be listed here at all.
    return filled;
}

Culled OctreeTree::cull(const Frustum& frustum, const CullObserver& observer) const {
    return cleave::cull(*octree_, frustum, observer);
}

std::vector<TriangleId> OctreeTree::back_to_front(const Viewpoint& viewpoint) const {
    std::vector<TriangleId> order;
    cleave::back_to_front(mesh(), *octree_, viewpoint, order);
    return order;
}

std::unique_ptr<const Queries> OctreeTree::make_queries(Progress& progress) const {
    return std::make_unique<LibraryQueries<OctreeQueries>>(OctreeQueries(mesh(), *octree_, &progress));
}

CellColours OctreeTree::cell_colours(const std::function<Colour(NodeId)>& colour_of) const {
    CellColours cells{octree_->root};
    cells.regions.reserve(octree_->nodes.size());
    for (NodeId id = 0; id < octree_->nodes.size(); ++id) {
        cells.regions.push_back({octree_->nodes[id].first_child, octree_->nodes[id].child_mask, colour_of(id)});
    }
    return cells;
}

Record OctreeTree::own_statistics() const {
    return {{"nodes", Figure::count(stats_.nodes)},
            {"leaves", Figure::count(stats_.leaves), "Leaves", "Nodes with no children."},
            {"empty_leaves", Figure::count(stats_.empty_leaves), "Empty leaves", "Shaking removes them."},
            {"depth", Figure::count(stats_.depth)},
            {"references", Figure::count(stats_.references), "References",
             "A triangle counts once for each cell that lists it."}};
}

std::string OctreeTree::node_name(NodeId node, UpAxis up) const {
    const unsigned slot = nodes()[node].slot;
    const bool high_y = (slot & 2) != 0;
    const bool high_z = (slot & 4) != 0;
    const bool top = up == UpAxis::y ? high_y : high_z;
    const bool front = up == UpAxis::y ? high_z : !high_y;
    return fmt::format("{} {} {}", top ? "top" : "bottom", (slot & 1) != 0 ? "right" : "left",
                       front ? "front" : "back");
}

std::string OctreeTree::own_stop_text(NodeId id) const {
    const OctreeNode& node = octree_->nodes[id];
    const std::string limit = count_text(octree_->settings.max_triangles);
    if (node.stop == Stop::none) return fmt::format("Subdivided: it holds more than {}.", limit);
    if (node.stop == Stop::straddling) return "Over the limit, but none of its triangles fits whole into a child.";
    return node.triangles == 0 ? "Empty: shaking would remove it."
                               : fmt::format("Not subdivided: it holds no more than {}.", limit);
}

std::string OctreeTree::finished_text() const {
    if (straddled_leaves_ > 0) {
        return fmt::format("In {} no triangle fits a smaller cell; the rest are under the limit.",
                           count_text(straddled_leaves_, "leaf", "leaves"));
    }
    return fmt::format("All leaves are within {} by depth {}, so a deeper limit changes nothing.",
                       count_text(octree_->settings.max_triangles, "triangle"), stats_.depth);
}

std::string OctreeTree::setting_note(std::string_view setting) const {
    if (setting != "shake") return {};
    return octree_->settings.shake ? "saved " + count_text(stats_.unshaken_nodes - stats_.nodes, "node")
                                   : count_text(stats_.empty_leaves, "empty cell");
}

std::string_view OctreeTree::order_caveat() const {
    return octree_->settings.straddle == Straddle::split ? "Exact between cells, sorted within each"
                                                         : "Triangles that cross cells are not cut";
}

std::string_view OctreeTree::query_caveat() const {
    return octree_->settings.straddle == Straddle::vertex ? "--straddle vertex loses hits, by design" : "";
}

std::optional<std::string> OctreeTree::own_warning() const {
    if (bloat_.references < kLeastBloatWarnedOf || bloat_.references < stats_.references / 2) return std::nullopt;
    return fmt::format(
        "the octree has {} for {}, because subdividing does not separate triangles that overlap or meet; "
        "raise --max-triangles to {}, lower --max-depth or use --straddle enclose",
        count_text(stats_.references, surface().pieces() != nullptr ? "piece" : "reference"),
        count_text(mesh().triangles.size(), "triangle"),
        std::max(bloat_.fullest_leaf, octree_->settings.max_triangles + 1));
}

}  // namespace cleave
