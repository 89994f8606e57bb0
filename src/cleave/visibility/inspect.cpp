#include "cleave/visibility/inspect.hpp"

#include <algorithm>

#include "cleave/mesh/pieces.hpp"
#include "cleave/support/error.hpp"
#include "cleave/visibility/codes.hpp"

namespace cleave {
namespace {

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
        kept += code >> kDropBits;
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
        for (std::uint32_t entry = cluster.triangles.first; entry < cluster.triangles.end(); ++entry)
            cluster.box.include(bounds(triangle_corners(mesh, sets.triangles[entry])));
    }
}

}  // namespace cleave
