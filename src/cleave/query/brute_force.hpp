// Answers queries with no tree, by testing every triangle. Each tree must give the same answers, to the bit.
#pragma once

#include "cleave/query/hit.hpp"

namespace cleave {

class BruteForce {
public:
    // The mesh must outlive this.
    explicit BruteForce(const Mesh& mesh) : mesh_(&mesh) {}

    RayResult nearest_hit(const Ray& ray) const;
    RayResult first_touch(const Ray& ray, float radius) const;
    Visits touching(const Sphere& sphere, std::vector<TriangleId>& touched) const;
    RayResult closest_point(glm::vec3 point) const;

private:
    const Mesh* mesh_;
};

}  // namespace cleave
