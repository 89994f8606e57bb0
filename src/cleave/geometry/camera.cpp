#include "cleave/geometry/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "cleave/geometry/box_measures.hpp"
#include "cleave/geometry/frustum.hpp"

namespace cleave {
namespace {

double tan_half_fov(const Camera& camera) { return std::tan(glm::radians(camera.fov_degrees) / 2); }

}  // namespace

glm::dvec3 Camera::right() const {
    glm::dvec3 side = glm::cross(ahead(), glm::normalize(up));
    // When the camera looks along `up`, another axis takes its place, as in a top view.
    if (glm::length(side) < 1e-9)
        side = glm::cross(ahead(), std::abs(ahead().z) < 0.9 ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0));
    return glm::normalize(side);
}

double Camera::half_height_at(double depth) const {
    return tan_half_fov(*this) * (orthographic ? glm::distance(eye, target) : depth);
}

glm::dmat4 Camera::view() const { return glm::lookAt(eye, target, above()); }

glm::dmat4 Camera::projection() const {
    if (!orthographic) return glm::perspective(glm::radians(fov_degrees), aspect, near_distance, far_distance);
    const double half = half_height_at(0);
    return glm::ortho(-half * aspect, half * aspect, -half, half, near_distance, far_distance);
}

Frustum Camera::frustum() const { return frustum_of(view_projection()); }

Viewpoint Camera::viewpoint() const {
    return {glm::vec3(eye), orthographic ? std::optional(glm::vec3(ahead())) : std::nullopt};
}

glm::dvec3 Camera::point_at(glm::dvec2 screen, double depth) const {
    return eye + ahead() * depth + (right() * screen.x * aspect + above() * screen.y) * half_height_at(depth);
}

Ray Camera::ray_through(glm::dvec2 screen) const {
    const glm::dvec3 from = point_at(screen, near_distance);
    const glm::dvec3 span = point_at(screen, far_distance) - from;
    return {glm::vec3(from), glm::vec3(glm::normalize(span)), static_cast<float>(glm::length(span))};
}

void Camera::fit_depth(const Box& box, const Box& bulk) {
    // Keeps a 24-bit depth buffer useful when the eye is inside the box.
    constexpr double kNearestShareOfFar = 2e-4;
    // In a vast scene, the near plane must still lie in front of the target and of the bulk of the model. These are
    // shares of the distance to the target, and of the distance to the far side of the bulk.
    constexpr double kNearestShareOfTarget = 0.05;
    constexpr double kNearestShareOfBulk = 4e-3;
    const double margin = box.diagonal() * 0.02;
    double nearest = std::numeric_limits<double>::infinity();
    double farthest = -nearest;
    for (int i = 0; i < 8; ++i) {
        const double depth = glm::dot(glm::dvec3(box_corner(box, i)) - eye, ahead());
        nearest = std::min(nearest, depth);
        farthest = std::max(farthest, depth);
    }
    if (orthographic) {
        near_distance = nearest - margin;
        far_distance = farthest + margin;
        return;
    }
    far_distance = std::max(farthest, 0.0) + margin;
    const double beyond_bulk = glm::distance(eye, glm::dvec3(bulk.center())) + bulk.diagonal();
    const double closest =
        std::min({far_distance * kNearestShareOfFar, glm::distance(eye, target) * kNearestShareOfTarget,
                  beyond_bulk * kNearestShareOfBulk});
    near_distance = std::max(nearest - margin, closest);
}

void Camera::frame(const Box& box) {
    constexpr double kFilledShare = 0.92;
    const glm::dvec3 forward = ahead();
    const glm::dvec3 center(box.center());
    const double slope = tan_half_fov(*this) * kFilledShare;
    double distance = box.diagonal() * 0.05;
    for (int i = 0; i < 8; ++i) {
        const glm::dvec3 corner = glm::dvec3(box_corner(box, i)) - center;
        const double across =
            std::max(std::abs(glm::dot(corner, right())) / aspect, std::abs(glm::dot(corner, above())));
        distance = std::max(distance, across / slope - (orthographic ? 0 : glm::dot(corner, forward)));
    }
    target = center;
    eye = center - forward * distance;
    fit_depth(box);
}

}  // namespace cleave
