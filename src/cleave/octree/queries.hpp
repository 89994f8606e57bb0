#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "cleave/octree/octree.hpp"

namespace cleave {

struct Hit {
    TriangleId triangle = 0;  // the mesh's, never a piece
    float distance = 0;       // along the ray
    glm::vec3 point{0};       // on the triangle
};

// The work that a query did.
struct Visits {
    std::uint32_t nodes = 0;
    std::uint32_t triangles = 0;  // tests: a triangle that several cells share may count more than once
};

struct RayResult {
    std::optional<Hit> hit;
    Visits visits;
};

// Hears of what a query visits, as it does.
class QueryObserver {
public:
    virtual ~QueryObserver() = default;
    virtual void entered(NodeId node) = 0;
    virtual void tested(TriangleId triangle) = 0;
};

struct PackedOctree;

// An octree packed for queries. It keeps what it needs of the mesh and the tree, and copies share that. Queries are
// thread-safe and allocate nothing. Both sides of a triangle count. For a model that has moved, see Placement.
class OctreeQueries {
public:
    OctreeQueries(const Mesh& mesh, const Octree& tree, Progress* progress = nullptr);

    // Watertight: no ray slips between triangles that share an edge or a corner.
    RayResult nearest_hit(const Ray& ray, QueryObserver* observer = nullptr) const;

    // Flies a sphere along the ray. The distance is how far its centre gets: 0 if it touches from the start.
    RayResult first_touch(const Ray& ray, float radius, QueryObserver* observer = nullptr) const;

    // Replaces `touched` with every triangle that the sphere touches, each once, ascending. It is also the query's
    // scratch space: reuse it, and nothing is allocated once it has grown.
    Visits touching(const Sphere& sphere, std::vector<TriangleId>& touched, QueryObserver* observer = nullptr) const;

private:
    std::shared_ptr<const PackedOctree> packed_;
};

}  // namespace cleave
