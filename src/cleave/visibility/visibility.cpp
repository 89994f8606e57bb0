#include "cleave/visibility/visibility.hpp"

#include <algorithm>
#include <numeric>

#include "cleave/geometry/frustum.hpp"
#include "cleave/support/error.hpp"
#include "cleave/visibility/inspect.hpp"

namespace cleave {
namespace {

using ClusterList = std::vector<std::uint32_t>;

constexpr std::uint32_t kDropMask = (1U << VisibleSets::kDropBits) - 1;

std::span<const std::uint8_t> codes_of(const VisibleSets& sets, NodeId node) {
    const std::uint32_t first = node == 0 ? 0 : sets.nodes[node - 1].codes_end;
    return std::span(sets.codes).subspan(first, sets.nodes[node].codes_end - first);
}

void list_all_clusters(const VisibleSets& sets, ClusterList& clusters) {
    clusters.resize(sets.clusters.size());
    std::iota(clusters.begin(), clusters.end(), 0U);
}

// Turns the parent's list into the node's.
void apply_codes(const VisibleSets& sets, NodeId node, ClusterList& clusters) {
    auto read = clusters.begin();
    auto written = read;
    for (const std::uint8_t code : codes_of(sets, node)) {
        for (unsigned kept = code >> VisibleSets::kDropBits; kept > 0; --kept) *written++ = *read++;
        read += code & kDropMask;
    }
    clusters.erase(written, read);
}

ViewCell child_cell(const ViewNode& node, Box box, bool upper) {
    (upper ? box.min : box.max)[node.axis] = node.split;
    return {node.first_child + (upper ? 1U : 0U), box};
}

// Calls visit(node) from the root down to the eye's leaf, and returns that leaf.
ViewCell descend_to(const VisibleSets& sets, glm::vec3 eye, const auto& visit) {
    for (ViewCell cell{0, sets.bounds};;) {
        visit(cell.node);
        const ViewNode& node = sets.nodes[cell.node];
        if (node.is_leaf()) return cell;
        cell = child_cell(node, cell.box, eye[node.axis] >= node.split);
    }
}

void visit_cells(const VisibleSets& sets, const ViewCell& cell, ClusterList clusters, const auto& visit) {
    apply_codes(sets, cell.node, clusters);
    const ViewNode& node = sets.nodes[cell.node];
    if (node.axis == ViewNode::kCell) visit(cell, clusters);
    if (node.is_leaf()) return;
    visit_cells(sets, child_cell(node, cell.box, false), clusters, visit);
    visit_cells(sets, child_cell(node, cell.box, true), std::move(clusters), visit);
}

void require_of_sets(bool holds, const char* cause) {
    if (!holds) throw Error(cause);
}

// Returns the number of nodes in the subtree. `listed` is the size of the parent's set.
std::size_t check_view_node(const VisibleSets& sets, const ViewCell& cell, std::size_t listed, std::uint32_t depth,
                            std::vector<bool>& reached) {
    require_of_sets(cell.node < sets.nodes.size() && !reached[cell.node] && depth <= kDeepestViewCell,
                    "its cells do not form a tree");
    reached[cell.node] = true;
    std::size_t kept = 0;
    std::size_t dropped = 0;
    for (const std::uint8_t code : codes_of(sets, cell.node)) {
        kept += code >> VisibleSets::kDropBits;
        dropped += code & kDropMask;
    }
    require_of_sets(kept + dropped <= listed, "a set names more clusters than there are");
    const ViewNode& node = sets.nodes[cell.node];
    require_of_sets(node.axis <= ViewNode::kVoid, "a cell is of no known kind");
    if (node.is_leaf()) return 1;
    require_of_sets(node.split >= cell.box.min[node.axis] && node.split <= cell.box.max[node.axis],
                    "a cell is split outside its bounds");
    std::size_t count = 1;
    for (const bool upper : {false, true})
        count += check_view_node(sets, child_cell(node, cell.box, upper), listed - dropped, depth + 1, reached);
    return count;
}

}  // namespace

std::optional<ViewCell> find_cell(const VisibleSets& sets, glm::vec3 eye) {
    const bool inside =
        glm::all(glm::greaterThanEqual(eye, sets.bounds.min)) && glm::all(glm::lessThanEqual(eye, sets.bounds.max));
    if (!inside || sets.nodes.empty()) return std::nullopt;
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

void for_each_cell(const VisibleSets& sets,
                   const std::function<void(const ViewCell&, std::span<const std::uint32_t>)>& visit) {
    ClusterList all;
    list_all_clusters(sets, all);
    if (!sets.nodes.empty()) visit_cells(sets, {0, sets.bounds}, std::move(all), visit);
}

std::size_t cell_count(const VisibleSets& sets) {
    return std::ranges::count_if(sets.nodes, [](const ViewNode& node) { return node.axis == ViewNode::kCell; });
}

void check_sets(const VisibleSets& sets) {
    std::vector<bool> listed(sets.triangles.size());
    for (const TriangleId id : sets.triangles) {
        require_of_sets(id < listed.size() && !listed[id], "it does not list each triangle once");
        listed[id] = true;
    }
    std::uint64_t end = 0;
    for (const Cluster& cluster : sets.clusters) {
        require_of_sets(cluster.triangles.first == end && cluster.triangles.count > 0, "a cluster is out of place");
        end += cluster.triangles.count;
    }
    require_of_sets(end == sets.triangles.size(), "its clusters do not add up to its triangles");
    if (sets.nodes.empty()) return;

    const glm::vec3 size = sets.bounds.size();
    require_of_sets(
        glm::all(glm::greaterThanEqual(size, glm::vec3(0))) && glm::all(glm::lessThan(size, glm::vec3(kInfinity))),
        "its bounds are not a box");
    require_of_sets(std::ranges::is_sorted(sets.nodes, {}, &ViewNode::codes_end) &&
                        sets.nodes.back().codes_end == sets.codes.size(),
                    "its sets do not match its cells");
    std::vector<bool> reached(sets.nodes.size());
    require_of_sets(check_view_node(sets, {0, sets.bounds}, sets.clusters.size(), 0, reached) == sets.nodes.size(),
                    "its cells do not form a tree");
}

void bound_clusters(const MeshView& mesh, VisibleSets& sets) {
    for (Cluster& cluster : sets.clusters) {
        cluster.box = {};
        for (std::uint32_t entry = cluster.triangles.first; entry < cluster.triangles.end(); ++entry) {
            const glm::uvec3 vertices = mesh.triangle(sets.triangles[entry]);
            for (int corner = 0; corner < 3; ++corner) cluster.box.include(mesh.positions()[vertices[corner]]);
        }
    }
}

}  // namespace cleave
