// The results of queries, which are the same whichever tree answers them.
#pragma once

#include <cstdint>
#include <optional>

#include "cleave/geometry/traversal.hpp"
#include "cleave/mesh/mesh.hpp"

namespace cleave {

struct Hit {
    TriangleId triangle = 0;  // the mesh's, never a piece
    float distance = 0;       // along the ray, or from the point that was given to closest_point()
    glm::vec3 point{0};       // on the triangle
    // The weights of the triangle's three corners at that point, in the mesh's order. They add up to 1.
    glm::vec3 barycentric{0};
};

// The work that a query did.
struct Visits {
    std::uint32_t nodes = 0;
    // The number of triangle tests. A BVH tests each triangle at most once. In an octree, so does a sphere at rest, and
    // a swept one seldom repeats a test; a ray, whose test is cheaper than remembering it, tests one in each of its
    // cells.
    std::uint32_t triangles = 0;
};

struct RayResult {
    std::optional<Hit> hit;
    Visits visits;
};

struct AnyHitResult {
    bool hit = false;
    Visits visits;
};

// It is called for each node that a query enters, and each triangle that it tests.
class QueryObserver {
public:
    virtual ~QueryObserver() = default;
    virtual void entered(NodeId node) = 0;
    virtual void tested(TriangleId triangle) = 0;
    // Called when a node's box is tested, before the node can be entered. The distance to the box is infinite if the
    // node is rejected. Otherwise the node waits its turn, and is entered unless a hit nearer than that comes first.
    virtual void box_tested(NodeId /*node*/, float /*distance*/) {}
};

}  // namespace cleave
