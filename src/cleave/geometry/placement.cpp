#include "cleave/geometry/placement.hpp"

#include <cmath>
#include <glm/matrix.hpp>

#include "cleave/support/error.hpp"

namespace cleave {

Placement Placement::from_matrix(const glm::dmat4& model_to_world) {
    // Loose enough for a rotation typed with four digits, such as 0.7071.
    constexpr double kTolerance = 3e-4;

    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) {
            if (!std::isfinite(model_to_world[column][row])) throw Error("the matrix is not finite");
        }
        if (model_to_world[column][3] != (column == 3 ? 1 : 0)) throw Error("the matrix's last row must be 0,0,0,1");
    }
    const glm::dmat3 linear(model_to_world);
    const double scale = std::cbrt(std::abs(glm::determinant(linear)));
    if (!(scale > 0) || !std::isfinite(scale)) throw Error("the matrix is singular: it flattens the model");

    const glm::dmat3 rotation = linear / scale;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(glm::dot(glm::normalize(rotation[axis]), glm::normalize(rotation[(axis + 1) % 3]))) > kTolerance) {
            throw Error("the matrix shears; it may only turn, move and scale uniformly");
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(glm::length(rotation[axis]) - 1) > kTolerance) {
            throw Error("the matrix scales unevenly; it may only turn, move and scale uniformly");
        }
    }
    // One step of the polar decomposition squares what is left of the rounding.
    return {glm::dvec3(model_to_world[3]), (rotation + glm::transpose(glm::inverse(rotation))) * 0.5, scale};
}

Ray Placement::to_model(const Ray& ray) const {
    return {glm::vec3(to_model(glm::dvec3(ray.origin))), glm::vec3(glm::dvec3(ray.direction) * rotation),
            static_cast<float>(ray.max_distance / scale)};
}

Sphere Placement::to_model(const Sphere& sphere) const {
    return {glm::vec3(to_model(glm::dvec3(sphere.center))), static_cast<float>(sphere.radius / scale)};
}

}  // namespace cleave
