// A bounding volume hierarchy: a binary tree of boxes that lists each triangle once and cuts none.
#pragma once

#include <cstdint>
#include <vector>

#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/traversal.hpp"
#include "cleave/mesh/mesh.hpp"
#include "cleave/mesh/mesh_view.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

// How a node's triangles are divided between its two children. A triangle goes where the centre of its box lies,
// except that `sah` may instead part the large triangles from the small ones.
enum class BvhSplit : std::uint8_t {
    sah,     // where the surface area heuristic expects rays to do the least work
    middle,  // at the middle of the axis along which the centres spread most
    median,  // into equal halves along that axis
};

// No leaf lies deeper. A branch that would, continues with median splits in time to end here.
inline constexpr std::uint32_t kDeepestBvh = 48;

struct BvhSettings {
    BvhSplit split = BvhSplit::sah;
    std::uint32_t max_triangles = 8;        // a node with more is split; from 1
    std::uint32_t max_depth = kDeepestBvh;  // up to kDeepestBvh; the root has depth 0
    // For the finished tree and its BvhQueries together. The tree is built whole, and then pruned to fit.
    std::size_t budget_bytes = kDefaultBudgetBytes;

    bool operator==(const BvhSettings&) const = default;
};

struct BvhNode {
    // The axis of a split that parts small triangles, in the first child, from large ones.
    static constexpr std::uint32_t kBySize = 3;

    Box box;                       // the tightest around its triangles
    std::uint32_t first = 0;       // a leaf's first reference, or else the first child, which the second follows
    std::uint32_t count : 29 = 0;  // a leaf's number of references; 0 in an inner node
    std::uint32_t axis : 2 = 0;    // of the split: 0, 1 or 2, with the lower child first; or kBySize
    // Set if the settings ask for that, if no plane separates its triangles, or if it lies too deep.
    std::uint32_t median_split : 1 = 0;

    bool is_leaf() const { return count != 0; }

    bool operator==(const BvhNode&) const = default;
};
static_assert(sizeof(BvhNode) == 32);

// A finished tree is a plain value, which threads share freely. One with no nodes, such as Bvh{} or the tree of a mesh
// with no triangles, is empty, and every query on it gives an empty result.
struct Bvh {
    BvhSettings settings;
    std::vector<BvhNode> nodes;
    std::vector<TriangleId> references;  // each of the mesh's triangles once, depth first

    bool operator==(const Bvh&) const = default;
};

struct BvhStats {
    std::size_t nodes = 0;
    std::size_t leaves = 0;
    std::uint32_t depth = 0;
    // The steps expected of a random line through the root: one for each inner node that it meets, and one for each
    // triangle of each leaf that it meets.
    double sah_cost = 0;
    std::size_t bytes = 0;  // with its BvhQueries
    bool limited = false;   // the budget, or the 4 GiB that a BvhQueries can address, made its leaves larger
};

// The same mesh and settings give the same tree on any number of threads. Throws Error for settings out of range, an
// index out of range, a position that is NaN or infinite, more than 100 million triangles, or a mesh so vast that its
// boxes would overflow a float.
Bvh build_bvh(const MeshView& mesh, const BvhSettings& settings = {}, Progress* progress = nullptr);

// Linear in the nodes.
BvhStats statistics(const Bvh& tree);

// The references of a node's whole subtree. Linear in its depth.
Range references_under(const Bvh& tree, NodeId node);

// Keeps every triangle that touches the frustum, each once.
Culled cull(const Bvh& tree, const Frustum& frustum, const CullObserver& observer = {});

}  // namespace cleave
