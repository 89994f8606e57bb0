// OctreeQueries' answers without a tree: every triangle is tested.
#pragma once

#include "cleave/octree/queries.hpp"

namespace cleave {

class BruteForce {
public:
    // The mesh must outlive this.
    explicit BruteForce(const Mesh& mesh) : mesh_(&mesh) {}

    RayResult nearest_hit(const Ray& ray) const;
    RayResult first_touch(const Ray& ray, float radius) const;
    Visits touching(const Sphere& sphere, std::vector<TriangleId>& touched) const;

private:
    const Mesh* mesh_;
};

}  // namespace cleave
