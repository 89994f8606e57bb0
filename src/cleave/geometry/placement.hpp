#pragma once

#include <glm/mat3x3.hpp>

#include "cleave/geometry/shapes.hpp"

namespace cleave {

// A model's transform: it is scaled, then rotated, then translated. Queries go into model space through it, so a
// tree is never rebuilt because its model moved. A distance found there, times `scale`, is the distance in the world.
struct Placement {
    glm::dvec3 position{0};
    glm::dmat3 rotation{1};  // orthonormal; it may mirror
    double scale = 1;

    // Throws Error if the matrix shears, scales unevenly, projects, or is singular or not finite.
    static Placement from_matrix(const glm::dmat4& model_to_world);

    glm::dvec3 to_world(glm::dvec3 point) const { return position + rotation * point * scale; }
    glm::dvec3 to_model(glm::dvec3 point) const { return (point - position) * rotation / scale; }
    Ray to_model(const Ray& ray) const;
    Sphere to_model(const Sphere& sphere) const;
};

}  // namespace cleave
