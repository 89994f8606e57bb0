#include "trees/bvh/bvh_tree.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cleave/bvh/queries.hpp"
#include "cleave/geometry/box_measures.hpp"
#include "cleave/support/stopwatch.hpp"
#include "report/number_text.hpp"
#include "trees/bvh/bvh_type.hpp"
#include "trees/library_queries.hpp"

namespace cleave {
namespace {

const Pieces kNoPieces;

Figure cost_figure(double cost) {
    return {cost, cost < 100 ? fmt::format("{:.1f}", cost) : count_text(static_cast<std::size_t>(std::llround(cost)))};
}

char axis_letter(const BvhNode& node) { return static_cast<char>('x' + node.axis); }

// The chance that a line through the parent meets the space that both children's boxes cover.
double overlap_share(const Box& parent, const Box& first, const Box& second) {
    const Box shared{glm::max(first.min, second.min), glm::min(first.max, second.max)};
    // Boxes that only touch do not overlap, unless their parent is itself flat along that axis.
    for (int axis = 0; axis < 3; ++axis) {
        if (shared.size()[axis] <= 0 && parent.size()[axis] > 0) return 0;
    }
    return hit_probability(shared, parent);
}

}  // namespace

Shared<Tree> BvhTree::build(const Shared<Model>& model, const TreeSettings& settings, Progress& progress) {
    BvhSettings own = settings.bvh;
    own.budget_bytes = settings.budget_bytes();
    const Stopwatch watch;
    const Shared<Bvh> bvh = share(build_bvh(model->mesh, own, &progress));
    const double build_ms = watch.milliseconds();
    return std::make_shared<BvhTree>(model, bvh, cleave::statistics(*bvh), build_ms);
}

BvhTree::BvhTree(Shared<Model> model, Shared<Bvh> bvh, const BvhStats& stats, double build_ms)
    : Tree(bvh_type(), std::move(model),
           {static_cast<std::uint32_t>(stats.nodes), stats.depth, stats.bytes, stats.limited, build_ms}, kNoPieces,
           &bvh->references),
      bvh_(std::move(bvh)),
      stats_(stats) {}

NodeTable BvhTree::make_nodes() const {
    const std::vector<BvhNode>& own = bvh_->nodes;
    std::vector<std::uint32_t> depths(own.size());
    std::vector<Node> nodes(own.size());
    for (NodeId id = 0; id < own.size(); ++id) {
        const Range entries = references_under(*bvh_, id);
        nodes[id] = {own[id].box, entries, own[id].count, entries.count};
        if (!own[id].is_leaf()) {
            depths[own[id].first] = depths[own[id].first + 1] = depths[id] + 1;
        } else if (entries.count <= bvh_->settings.max_triangles) {
            nodes[id].stop = Stop::few_enough;
        } else {
            nodes[id].stop = depths[id] == bvh_->settings.max_depth ? Stop::depth : Stop::budget;
        }
    }
    NodeTable table(std::move(nodes));
    for (NodeId id = 0; id < own.size(); ++id) {
        for (unsigned slot = 0; slot < 2 && !own[id].is_leaf(); ++slot) table.link(id, slot, own[id].first + slot);
    }
    return table;
}

Culled BvhTree::cull(const Frustum& frustum, const CullObserver& observer) const {
    return cleave::cull(*bvh_, frustum, observer);
}

std::unique_ptr<const Queries> BvhTree::make_queries(Progress& progress) const {
    return std::make_unique<LibraryQueries<BvhQueries>>(BvhQueries(mesh(), *bvh_, &progress));
}

Record BvhTree::own_statistics() const {
    return {
        {"nodes", Figure::count(stats_.nodes)},
        {"leaves", Figure::count(stats_.leaves), "Leaves", "Nodes with no children."},
        {"depth", Figure::count(stats_.depth)},
        {"sah_cost", cost_figure(stats_.sah_cost), "SAH cost",
         "The inner nodes and triangles that a random line through the model is expected to meet. Lower is better."}};
}

std::string BvhTree::node_name(NodeId node, UpAxis /*up*/) const {
    const BvhNode& parent = bvh_->nodes[nodes()[node].parent];
    const bool first = node == parent.first;
    if (parent.axis == BvhNode::kBySize) return first ? "smaller triangles" : "larger triangles";
    return fmt::format("{} {}", first ? "low" : "high", axis_letter(parent));
}

Record BvhTree::node_figures(NodeId id) const {
    Figure cost;
    Figure overlap;
    const BvhNode& node = bvh_->nodes[id];
    if (!node.is_leaf()) {
        const Node& first = nodes()[node.first];
        const Node& second = nodes()[node.first + 1];
        cost = cost_figure(1 + hit_probability(first.box, node.box) * first.triangles +
                           hit_probability(second.box, node.box) * second.triangles);
        cost.text += ", unsplit " + count_text(nodes()[id].triangles);
        overlap = Figure::share(overlap_share(node.box, first.box, second.box));
    } else {
        cost.text = overlap.text = "no split";
    }
    return {
        {"split_cost", cost, "Split cost",
         "The steps expected of a line through this box if both children were leaves, and with no split. "
         "A child counts its triangles times its share of this box's surface area."},
        {"overlap", overlap, "Overlap",
         "The share of lines through this box that pass where the children's boxes overlap, and so meet both. The picture shows both boxes."}};
}

std::string BvhTree::own_stop_text(NodeId id) const {
    const BvhNode& node = bvh_->nodes[id];
    const BvhSettings& settings = bvh_->settings;
    if (node.is_leaf())
        return fmt::format("Not subdivided: it holds no more than {}.", count_text(settings.max_triangles));
    if (settings.split == BvhSplit::median)
        return fmt::format("Split into equal halves along {}, where its triangles spread most.", axis_letter(node));
    if (node.median_split) return "Split into equal halves, since its triangles coincide or the branch is too deep.";
    if (settings.split == BvhSplit::middle)
        return fmt::format("Split at the middle of {}, where its triangles spread most.", axis_letter(node));
    if (node.axis == BvhNode::kBySize) return "Split into small and large triangles: the cheapest of the splits tried.";
    return fmt::format("Split along {}: the cheapest of the splits tried on all three axes.", axis_letter(node));
}

std::string BvhTree::finished_text() const {
    return fmt::format("All leaves are within {} by depth {}. The SAH cost is {:.1f}.",
                       count_text(bvh_->settings.max_triangles, "triangle"), stats_.depth, stats_.sah_cost);
}

}  // namespace cleave
