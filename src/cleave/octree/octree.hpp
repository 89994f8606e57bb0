#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/traversal.hpp"
#include "cleave/mesh/mesh.hpp"
#include "cleave/mesh/mesh_view.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

// Where a triangle that straddles several cells is stored.
enum class Straddle : std::uint8_t {
    overlap,  // in every cell that it touches
    vertex,   // in each octant that has one of its corners; this tutorial rule misses cells that it only crosses
    split,    // in each cell, clipped to it
    enclose,  // in the smallest node that contains all of it
};

// The root contains all of the mesh's positions. A fitted root is their bounding box, thickened a little if it is flat.
enum class RootShape : std::uint8_t { cube, fit };

inline constexpr std::uint32_t kDeepestOctree = 16;

struct OctreeSettings {
    std::uint32_t max_triangles = 50;  // a node with more is subdivided; from 1
    std::uint32_t max_depth = 8;       // up to kDeepestOctree; the root has depth 0
    bool shake = true;                 // leave out empty subtrees; otherwise a node has 0 or 8 children
    Straddle straddle = Straddle::overlap;
    RootShape root = RootShape::cube;
    std::size_t budget_bytes = kDefaultBudgetBytes;  // for the tree and its OctreeQueries together

    bool operator==(const OctreeSettings&) const = default;
};

// An octant's number has bit 0, 1 and 2 set for the high half in x, y and z.
struct OctreeNode {
    NodeId first_child = kNoNode;  // the children follow each other, by octant
    Range references;              // of the whole subtree, the node's own first
    std::uint32_t own = 0;         // how many are its own; in an inner node, only under Straddle::enclose
    std::uint32_t triangles = 0;   // the mesh's triangles in and under it, each counted once
    std::uint8_t child_mask = 0;   // bit i: octant i has a child
    std::uint8_t depth = 0;
    Stop stop = Stop::none;

    NodeId child(unsigned octant) const {
        if ((child_mask >> octant & 1U) == 0) return kNoNode;
        return first_child + static_cast<NodeId>(std::popcount(child_mask & ((1U << octant) - 1)));
    }

    bool operator==(const OctreeNode&) const = default;
};
static_assert(sizeof(OctreeNode) == 24);

// A finished tree is a plain value, which threads share freely. One with no nodes, such as Octree{}, is empty, and
// every query on it gives an empty result.
struct Octree {
    OctreeSettings settings;
    Box root;  // octant_cell() gives the other cells
    std::vector<OctreeNode> nodes;
    std::vector<TriangleId> references;  // depth first: the mesh's triangles or, under Straddle::split, the pieces
    Pieces pieces;                       // empty except under Straddle::split

    bool operator==(const Octree&) const = default;
};

struct OctreeStats {
    std::size_t nodes = 0;
    std::size_t leaves = 0;
    std::size_t empty_leaves = 0;
    std::size_t unshaken_nodes = 0;  // how many nodes there are, or would be, without shaking
    std::uint32_t depth = 0;
    std::size_t references = 0;
    std::size_t bytes = 0;  // with its OctreeQueries
    bool limited = false;   // the budget stopped it early
};

// The same mesh and settings give the same tree on any number of threads. Throws Error for settings out of range, an
// index out of range, a position that is NaN or infinite, or a mesh so vast that its cells would overflow a float.
Octree build_octree(const Mesh& mesh, const OctreeSettings& settings = {}, Progress* progress = nullptr);
Octree build_octree(const MeshView& mesh, const OctreeSettings& settings = {}, Progress* progress = nullptr);

// Linear in the nodes.
OctreeStats statistics(const Octree& tree);

Box octant_cell(const Box& cell, unsigned octant);

// The deepest node whose cell holds the point, or kNoNode outside the root.
NodeId node_at(const Octree& tree, glm::vec3 point);

// Keeps every triangle that touches the frustum, except under Straddle::vertex. Under overlap and vertex, a triangle
// may be in the ranges more than once.
Culled cull(const Octree& tree, const Frustum& frustum, const CullObserver& observer = {});

// Lists every triangle (under Straddle::split, piece) once, farthest first. The order is exact only between cells:
// within one it goes by centroid, and a shared triangle is painted with the cell of its centroid. Throws Error for a
// mesh that has a bad index or position, or whose counts are not those that the tree was built from.
void back_to_front(const Mesh& mesh, const Octree& tree, const Viewpoint& viewpoint, std::vector<TriangleId>& order);
void back_to_front(const MeshView& mesh, const Octree& tree, const Viewpoint& viewpoint,
                   std::vector<TriangleId>& order);

}  // namespace cleave
