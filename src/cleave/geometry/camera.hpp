#pragma once

#include <glm/vec2.hpp>

#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/traversal.hpp"

namespace cleave {

// A camera in a mesh's own space. An orthographic one shows as much as a perspective one does at the target.
struct Camera {
    glm::dvec3 eye{0, 0, 1};
    glm::dvec3 target{0};
    glm::dvec3 up{0, 1, 0};
    double fov_degrees = 45;  // vertical
    double aspect = 16.0 / 9;
    double near_distance = 0.1;
    double far_distance = 100;
    bool orthographic = false;

    glm::dvec3 ahead() const { return glm::normalize(target - eye); }
    glm::dvec3 right() const;
    glm::dvec3 above() const { return glm::cross(right(), ahead()); }
    // Half the height of the view at a depth along ahead().
    double half_height_at(double depth) const;

    glm::dmat4 view() const;
    glm::dmat4 projection() const;
    glm::dmat4 view_projection() const { return projection() * view(); }
    Frustum frustum() const;
    Viewpoint viewpoint() const;

    // `screen` runs from -1 to 1, rightward and upward.
    glm::dvec3 point_at(glm::dvec2 screen, double depth) const;
    // The ray runs from the near plane to the far one.
    Ray ray_through(glm::dvec2 screen) const;

    // Sets the near and far planes so that the box lies between them.
    void fit_depth(const Box& box) { fit_depth(box, box); }
    // The same, but outliers in the box do not push the near plane out past `bulk`; see bulk_bounds().
    void fit_depth(const Box& box, const Box& bulk);
    // Moves the camera, without turning it, until the box fills the view. It also fits the near and far planes.
    void frame(const Box& box);

    bool operator==(const Camera&) const = default;
};

}  // namespace cleave
