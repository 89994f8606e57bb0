#pragma once

#include "trees/queries.hpp"

namespace cleave {

class Tree;

// Answers queries with a generic traversal of the node table, so a new kind of tree needs no query code of its own. The
// tree must outlive this object.
class TableQueries final : public Queries {
public:
    explicit TableQueries(const Tree& tree) : tree_(tree) {}

    RayResult nearest_hit(const Ray& ray, QueryObserver* observer) const override;
    AnyHitResult any_hit(const Ray& ray, QueryObserver* observer) const override;
    RayResult first_touch(const Ray& ray, float radius, QueryObserver* observer) const override;
    Visits touching(const Sphere& sphere, std::vector<TriangleId>& touched, QueryObserver* observer) const override;
    RayResult closest_point(glm::vec3 point, QueryObserver* observer) const override;

private:
    const Tree& tree_;
};

}  // namespace cleave
