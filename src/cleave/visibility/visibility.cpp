#include "cleave/visibility/visibility.hpp"

#include "cleave/geometry/box_measures.hpp"
#include "cleave/geometry/frustum.hpp"
#include "cleave/visibility/codes.hpp"

namespace cleave {
namespace {

// Calls visit(node) from the root down to the eye's leaf, and returns that leaf.
ViewCell descend_to(const VisibleSets& sets, glm::vec3 eye, const auto& visit) {
    for (ViewCell cell{0, sets.bounds};;) {
        visit(cell.node);
        const ViewNode& node = sets.nodes[cell.node];
        if (node.is_leaf()) return cell;
        cell = child_cell(node, cell.box, eye[node.axis] >= node.split);
    }
}

}  // namespace

std::optional<ViewCell> find_cell(const VisibleSets& sets, glm::vec3 eye) {
    if (!contains(sets.bounds, eye) || sets.nodes.empty()) return std::nullopt;
    const ViewCell leaf = descend_to(sets, eye, [](NodeId) {});
    return sets.nodes[leaf.node].axis == ViewNode::kCell ? std::optional(leaf) : std::nullopt;
}

void visible_clusters(const VisibleSets& sets, glm::vec3 eye, std::vector<std::uint32_t>& clusters) {
    list_all_clusters(sets, clusters);
    if (find_cell(sets, eye)) descend_to(sets, eye, [&](NodeId node) { apply_codes(sets, node, clusters); });
}

Culled cull(const VisibleSets& sets, std::span<const std::uint32_t> clusters, const Frustum& frustum) {
    Culled culled{.nodes_tested = static_cast<std::uint32_t>(clusters.size())};
    for (const std::uint32_t cluster : clusters) {
        PlaneMask planes = kAllPlanes;
        if (classify(frustum, sets.clusters[cluster].box, planes) == Containment::outside) continue;
        ++culled.nodes_visible;
        keep_range(culled, sets.clusters[cluster].triangles);
    }
    return culled;
}

}  // namespace cleave
