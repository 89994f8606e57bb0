#include "scene/tree.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cleave/import/text.hpp"
#include "cleave/octree/inspect.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/stopwatch.hpp"

namespace cleave {

Tree::Tree(Shared<Model> model, const OctreeSettings& settings, Progress& progress) : model_(std::move(model)) {
    const Stopwatch watch;
    tree_ = build_octree(mesh(), settings, &progress);
    build_ms_ = watch.milliseconds();
    stats_ = statistics(*octree());
}

Tree::Tree(Shared<Model> model, const BspSettings& settings, Progress& progress) : model_(std::move(model)) {
    if (settings.root_splitter && *settings.root_splitter >= mesh().triangles.size()) {
        throw Error(fmt::format("{}: --root-splitter names triangle {}, but the last is {}", printable(model_->source),
                                *settings.root_splitter, mesh().triangles.size() - 1));
    }
    const Stopwatch watch;
    tree_ = build_bsp(mesh(), settings, &progress);
    build_ms_ = watch.milliseconds();
    stats_ = statistics(*bsp());
}

std::uint32_t Tree::node_count() const {
    return std::visit([](const auto& tree) { return static_cast<std::uint32_t>(tree.nodes.size()); }, tree_);
}

std::uint32_t Tree::depth() const {
    return std::visit([](const auto& stats) { return stats.depth; }, stats_);
}

std::size_t Tree::bytes() const {
    return std::visit([](const auto& stats) { return stats.bytes; }, stats_);
}

std::optional<std::string> Tree::budget_warning() const {
    if (!std::visit([](const auto& stats) { return stats.limited; }, stats_)) return std::nullopt;
    const std::size_t budget = std::visit([](const auto& tree) { return tree.settings.budget_bytes; }, tree_);
    return fmt::format("{}: the {} stopped at its budget of {} MB; {}", printable(model_->source),
                       octree() != nullptr ? "octree" : "BSP", budget >> 20,
                       octree() != nullptr ? "raise --max-triangles, lower --max-depth or raise --budget-mb"
                                           : "its order is approximate until you raise --budget-mb or cut less");
}

NodeId Tree::child(NodeId node, unsigned number) const {
    if (number >= fan_out()) return kNoNode;
    if (octree() != nullptr) return octree()->nodes[node].child(number);
    return number == 0 ? bsp()->nodes[node].front : bsp()->nodes[node].back;
}

bool Tree::is_leaf(NodeId node) const {
    if (octree() != nullptr) return octree()->nodes[node].child_mask == 0;
    return child(node, 0) == kNoNode && child(node, 1) == kNoNode;
}

Stop Tree::stop(NodeId node) const {
    return std::visit([&](const auto& tree) { return tree.nodes[node].stop; }, tree_);
}

std::uint32_t Tree::triangles(NodeId node) const {
    return octree() != nullptr ? octree()->nodes[node].triangles : entries(node).count;
}

Range Tree::entries(NodeId node) const {
    return octree() != nullptr ? octree()->nodes[node].references : bsp()->nodes[node].pieces;
}

Range Tree::own_entries(NodeId node) const {
    return {entries(node).first, std::visit([&](const auto& tree) { return tree.nodes[node].own; }, tree_)};
}

Surface Tree::surface() const {
    return std::visit([&](const auto& tree) { return Surface(mesh(), tree.pieces); }, tree_);
}

std::vector<TriangleId> Tree::sources(std::span<const Range> ranges) const {
    std::vector<TriangleId> ids;
    for (const Range range : ranges) {
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) ids.push_back(triangle_at(entry));
    }
    return distinct_sources(surface(), ids);
}

Culled Tree::cull(const Frustum& frustum, const CullObserver& observer) const {
    return std::visit([&](const auto& tree) { return cleave::cull(tree, frustum, observer); }, tree_);
}

const Outline& Tree::outline() const {
    std::call_once(outlined_, [&] {
        outline_.boxes = octree() != nullptr ? node_cells(*octree()) : bsp()->bounds;
        outline_.parents.assign(node_count(), kNoNode);
        outline_.depths.assign(node_count(), 0);
        for (NodeId node = 0; node < outline_.parents.size(); ++node) {
            if (is_leaf(node)) continue;
            for (unsigned number = 0; number < fan_out(); ++number) {
                const NodeId below = child(node, number);
                if (below == kNoNode) continue;
                outline_.parents[below] = node;
                outline_.depths[below] = outline_.depths[node] + 1;
            }
        }
    });
    return outline_;
}

NodeId Tree::node_holding(TriangleId triangle, glm::vec3 point) const {
    if (octree() != nullptr) {
        // A point on a floor may round into the cell beside it, so it is moved toward each corner in turn.
        const float nudge = static_cast<float>(model_->bounds.diagonal()) * 1e-5F;
        NodeId filled = 0;
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::vec3 toward = glm::vec3(corner & 1U, corner >> 1 & 1U, corner >> 2) * 2.0F - 1.0F;
            const NodeId node = node_at(*octree(), point + toward * nudge);
            if (node == kNoNode || triangles(node) == 0) continue;
            if (std::ranges::binary_search(sources(std::array{own_entries(node)}), triangle)) return node;
            filled = node;
        }
        // Under some rules the triangle is listed higher up, or not here at all.
        return filled;
    }
    const Surface pieces = surface();
    TriangleId piece = 0;
    float deepest_inside = -kInfinity;
    for (TriangleId id = 0; id < pieces.size(); ++id) {
        if (pieces.source(id) != triangle) continue;
        const glm::vec3 weights = barycentric(pieces.corners(id), point);
        const float inside = area(pieces.corners(id)) > 0 ? std::min({weights.x, weights.y, weights.z}) : -1;
        if (inside > deepest_inside) piece = id;
        deepest_inside = std::max(deepest_inside, inside);
    }
    NodeId node = 0;
    while (piece >= own_entries(node).end()) {
        const NodeId front = child(node, 0);
        node = front != kNoNode && piece < entries(front).end() ? front : child(node, 1);
    }
    return node;
}

NodeId Tree::follow(const NodePath& path) const {
    if (path.empty()) return kNoNode;
    NodeId node = 0;
    for (std::size_t i = 1; i < path.size() && child(node, path[i]) != kNoNode; ++i) node = child(node, path[i]);
    return node;
}

NodePath Tree::path_to(NodeId node) const {
    NodePath path;
    for (; node != kNoNode; node = outline().parents[node]) {
        const NodeId parent = outline().parents[node];
        unsigned number = 0;
        while (parent != kNoNode && child(parent, number) != node) ++number;
        path.push_back(number);
    }
    std::ranges::reverse(path);
    return path;
}

}  // namespace cleave
