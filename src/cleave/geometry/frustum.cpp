#include "cleave/geometry/frustum.hpp"

#include <glm/matrix.hpp>

namespace cleave {

// Gribb and Hartmann, "Fast extraction of viewing frustum planes from the world-view-projection matrix", 2001.
Frustum frustum_of(const glm::dmat4& view_projection) {
    const glm::dmat4 rows = glm::transpose(view_projection);
    Frustum frustum;
    for (int i = 0; i < 6; ++i) {
        const glm::dvec4 plane = i % 2 == 0 ? rows[3] + rows[i / 2] : rows[3] - rows[i / 2];
        const double length = glm::length(glm::dvec3(plane));
        // A far plane at infinity has no normal, and rejects nothing.
        frustum.planes[i] = length > 0 ? Plane{glm::dvec3(plane) / length, static_cast<float>(plane.w / length)}
                                       : Plane{{0, 0, 1}, std::numeric_limits<float>::max()};
    }
    return frustum;
}

Frustum Frustum::from_matrix(const glm::mat4& view_projection) { return frustum_of(glm::dmat4(view_projection)); }

}  // namespace cleave
