#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/traversal.hpp"
#include "cleave/mesh/mesh.hpp"
#include "cleave/mesh/mesh_view.hpp"
#include "cleave/mesh/polygons.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

// How a node chooses its plane.
enum class Splitter : std::uint8_t {
    automatic,     // searches polygons' planes and others, for few cuts and a shallow tree
    first,         // takes the first polygon's plane
    random,        // takes a random polygon's plane
    least_splits,  // takes the candidate that cuts the fewest polygons
    balanced,      // takes the candidate that minimises 8 x cuts + imbalance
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
    // A corner this near to a plane, in the mesh's units, lies in it. By default that follows the rounding of each
    // triangle's coordinates. Give more where a file's few decimals have separated faces that should be coplanar.
    std::optional<double> plane_thickness;
    // With 4 or more, the tree is built from the faces that join_polygons() gives, and keeps convex polygons of up to
    // this many corners as well as its pieces. 0 means no limit.
    std::uint32_t max_corners = 3;

    bool operator==(const BspSettings&) const = default;
};

struct BspNode {
    Plane plane;  // all zero in a leaf that a limit stopped before its pieces were coplanar
    NodeId front = kNoNode;
    NodeId back = kNoNode;
    Range pieces;           // of the whole subtree: the node's own, then the front's, then the back's
    std::uint32_t own = 0;  // the pieces in its plane, in file order; or all the pieces of a leaf without a plane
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
    std::size_t cuts = 0;      // how often a plane cut a polygon in two
    // Empty if max_corners is 3. The pieces of a polygon follow each other, here and in every order.
    ConvexPolygons kept_polygons;

    bool operator==(const Bsp&) const = default;
};

struct BspStats {
    std::size_t nodes = 0;
    std::uint32_t depth = 0;
    std::size_t polygons = 0;
    std::size_t triangles = 0;
    std::size_t slivers = 0;
    std::size_t bytes = 0;
    bool exact = true;     // every leaf has a plane, so none is sorted by centroid
    bool limited = false;  // the budget stopped it early
    std::size_t cuts = 0;
};

// The same mesh and settings give the same tree on any number of threads. Throws Error for settings out of range,
// an index out of range, a position that is not finite or, if it keeps polygons, attributes of the wrong length.
Bsp build_bsp(const Mesh& mesh, const BspSettings& settings = {}, Progress* progress = nullptr);
Bsp build_bsp(const MeshView& mesh, const BspSettings& settings = {}, Progress* progress = nullptr);

// Joins neighbouring triangles into convex polygons of up to `max_corners` corners, with the tolerance that a tree
// would use. They must lie in one plane, have one material and one object, and agree about the normals on their common
// edge. Their texture coordinates and colours must be planar too. No vertex is dropped, and no corner is straight.
//
// A Mesh's neighbours are found by their positions. A MeshView has no attributes to compare, so its triangles are
// joined only where they share two vertex indices. `max_corners` is at least 3, or 0 for no limit. Throws as
// build_bsp() does.
ConvexPolygons join_polygons(const MeshView& mesh, std::uint32_t max_corners,
                             std::optional<double> plane_thickness = {}, Progress* progress = nullptr);
ConvexPolygons join_polygons(const Mesh& mesh, std::uint32_t max_corners, std::optional<double> plane_thickness = {},
                             Progress* progress = nullptr);

// The range of kept_polygons that a node holds itself. It is empty if the tree keeps none.
Range own_polygons(const Bsp& tree, NodeId node);

// Linear in the nodes.
BspStats statistics(const Bsp& tree);

// Keeps every piece that touches the frustum.
Culled cull(const Bsp& tree, const Frustum& frustum, const CullObserver& observer = {});

// Lists every piece once, farthest first, in time linear in the pieces. For an exact tree the order is right from every
// viewpoint, and the mesh is not read. Otherwise the leaves without a plane are sorted by centroid, and this throws
// Error for a mesh that has a bad index or position, or too few positions for the tree. polygon_order() turns the
// result into the order of the kept polygons.
void back_to_front(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<TriangleId>& order);
void back_to_front(const MeshView& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<TriangleId>& order);
// Gives the same order as an index buffer, into the mesh's positions followed by the pieces'.
void back_to_front(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<glm::uvec3>& indices);
void back_to_front(const MeshView& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<glm::uvec3>& indices);

}  // namespace cleave
