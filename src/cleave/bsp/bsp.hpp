#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/traversal.hpp"
#include "cleave/mesh/mesh.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

// How a node chooses its plane.
enum class Splitter : std::uint8_t {
    automatic,     // searches polygons' planes and others, for few cuts and a shallow tree
    first,         // the first polygon's
    random,        // any polygon's
    least_splits,  // the candidate that cuts fewest
    balanced,      // the candidate with the least of 8 x cuts + imbalance
};

struct BspSettings {
    Splitter splitter = Splitter::automatic;
    std::uint32_t candidates = 20;  // polygons that least_splits and balanced try at a node; 0 tries all
    std::uint32_t seed = 1;
    // 0 means no limit. With one, leaves hold several polygons and the order is approximate.
    std::uint32_t max_triangles = 0;
    std::uint32_t max_depth = 0;
    std::optional<TriangleId> root_splitter;  // the root takes this triangle's plane, whatever the splitter
    std::size_t budget_bytes = kDefaultBudgetBytes;

    bool operator==(const BspSettings&) const = default;
};

struct BspNode {
    Plane plane;  // all zero in a leaf that a limit left
    NodeId front = kNoNode;
    NodeId back = kNoNode;
    Range pieces;           // of the whole subtree: the node's own, then the front's, then the back's
    std::uint32_t own = 0;  // those in its plane, in file order; or all of a leaf that a limit left
    Stop stop = Stop::none;

    bool has_plane() const { return plane.normal != glm::vec3(0); }

    bool operator==(const BspNode&) const = default;
};
static_assert(sizeof(BspNode) == 40);

// A finished tree is a plain value, which threads share freely.
struct Bsp {
    BspSettings settings;
    std::vector<BspNode> nodes;  // depth first, front before back
    std::vector<Box> bounds;     // for each node, around all the pieces in and under it
    Pieces pieces;
    std::size_t polygons = 0;  // convex, before they were triangulated into pieces
    std::size_t slivers = 0;   // pieces so thin that, in floats, they have no area or face backward; they are kept

    bool operator==(const Bsp&) const = default;
};

struct BspStats {
    std::size_t nodes = 0;
    std::uint32_t depth = 0;
    std::size_t polygons = 0;  // less the mesh's triangles, the number of cuts
    std::size_t triangles = 0;
    std::size_t slivers = 0;
    std::size_t bytes = 0;
    bool exact = true;     // no limit left a leaf to be painted by centroid
    bool limited = false;  // the budget stopped it early
};

// Corners within 1e-6 of the mesh's diagonal from a plane lie in it.
// The same mesh and settings give the same tree on any number of threads. Throws Error for settings out of range.
Bsp build_bsp(const Mesh& mesh, const BspSettings& settings = {}, Progress* progress = nullptr);

// Linear in the nodes.
BspStats statistics(const Bsp& tree);

// Conservative.
Culled cull(const Bsp& tree, const Frustum& frustum, const CullObserver& observer = {});

// Every piece once, farthest first: exact from every viewpoint. Linear in the pieces.
void back_to_front(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<TriangleId>& order);
// The same as an index buffer, into the mesh's positions followed by the pieces'.
void back_to_front(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<glm::uvec3>& indices);

}  // namespace cleave
