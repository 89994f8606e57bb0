// Potentially visible sets: for each cell that a camera may be in, the clusters of triangles that can be seen from it.
// They are found by sampling, so the mesh need not be sealed, and a glimpse through a narrow gap can be missed.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/traversal.hpp"
#include "cleave/mesh/mesh_view.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

// The upper limit of BakeSettings::view_cells.
inline constexpr std::uint32_t kMostViewCells = 1'000'000;

struct BakeSettings {
    std::optional<std::uint32_t> samples;     // the rays to cast, from 1; by default in proportion to the clusters
    std::optional<std::uint32_t> view_cells;  // at most this many, from 1; by default in proportion to the samples
    std::uint32_t cluster_triangles = 32;     // no cluster has more; from 1
    // Whether the renderer draws back faces. If not, the space inside solids and behind walls is no place for an eye.
    bool back_faces = true;
    std::size_t budget_bytes = kDefaultBudgetBytes;  // for the work and its result together

    bool operator==(const BakeSettings&) const = default;
};

// What the geometry alone does not tell.
struct BakeHints {
    std::span<const TriangleId> see_through;  // such as glass and fences, which are seen but hide nothing
};

struct Cluster {
    Box box;
    Range triangles;  // of VisibleSets::triangles

    bool operator==(const Cluster&) const = default;
};

// A node of the k-d tree whose leaves are the view cells.
struct ViewNode {
    // The values of `axis` in a leaf. No line of sight was found in a void, so it is not a cell.
    static constexpr std::uint32_t kCell = 3;
    static constexpr std::uint32_t kVoid = 4;

    float split = 0;
    std::uint32_t axis : 3 = kCell;
    std::uint32_t first_child : 29 = 0;  // the lower one, which the upper one follows
    std::uint32_t codes_end = 0;         // its codes start where those of the node before it end

    bool is_leaf() const { return axis >= kCell; }

    bool operator==(const ViewNode&) const = default;
};

// A plain value, which threads share freely. `nodes` and `codes` are encoded as in a sets file of version 1, which the
// manual's page on file formats describes. The functions below decode them.
struct VisibleSets {
    BakeSettings settings;              // with the defaults filled in
    Box bounds;                         // of the root
    std::vector<TriangleId> triangles;  // each of the mesh's once, cluster by cluster
    std::vector<Cluster> clusters;
    std::vector<ViewNode> nodes;
    std::vector<std::uint8_t> codes;
    bool limited = false;  // the budget allowed fewer cells than the settings ask for

    bool operator==(const VisibleSets&) const = default;
};

struct ViewCell {
    NodeId node = kNoNode;
    Box box;

    bool operator==(const ViewCell&) const = default;
};

// The same input gives the same sets on any number of threads. Throws Error for what build_bvh() refuses, for settings
// or hints out of range, and for a budget that cannot hold a BVH of the mesh.
VisibleSets bake_visibility(const MeshView& mesh, const BakeSettings& settings = {}, const BakeHints& hints = {},
                            Progress* progress = nullptr);

// Takes a step for each level of the tree.
std::optional<ViewCell> find_cell(const VisibleSets& sets, glm::vec3 eye);

// Replaces `clusters` with those that the eye's cell sees, ascending. An eye in no cell gets them all. It is linear in
// the clusters, so call it when the cell changes.
void visible_clusters(const VisibleSets& sets, glm::vec3 eye, std::vector<std::uint32_t>& clusters);

// Keeps those of the clusters that touch the frustum, as ranges of VisibleSets::triangles. Its counts are of clusters.
// `clusters` must be valid and ascending, as visible_clusters() gives them.
Culled cull(const VisibleSets& sets, std::span<const std::uint32_t> clusters, const Frustum& frustum);

}  // namespace cleave
