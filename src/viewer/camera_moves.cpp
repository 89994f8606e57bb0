#include "viewer/camera_moves.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

namespace cleave {
namespace {

glm::dvec3 turned_about(glm::dvec3 vector, glm::dvec3 axis, double angle) {
    return glm::dmat3(glm::rotate(glm::dmat4(1), angle, axis)) * vector;
}

// The vector from the target to the eye, turned.
glm::dvec3 swung_back(const Camera& camera, glm::dvec2 angles) {
    constexpr double kSteepest = std::numbers::pi / 2 - 1e-3;
    const glm::dvec3 up = glm::normalize(camera.up);
    const double elevation = std::asin(std::clamp(-glm::dot(camera.ahead(), up), -1.0, 1.0));
    const double rise = std::clamp(elevation + angles.y, -kSteepest, kSteepest) - elevation;
    return turned_about(turned_about(camera.eye - camera.target, camera.right(), -rise), up, -angles.x);
}

Camera moved_by(Camera camera, glm::dvec3 step) {
    camera.eye += step;
    camera.target += step;
    return camera;
}

}  // namespace

Camera orbited(Camera camera, glm::dvec2 angles) {
    camera.eye = camera.target + swung_back(camera, angles);
    return camera;
}

Camera looking_round(Camera camera, glm::dvec2 angles) {
    camera.target = camera.eye - swung_back(camera, angles);
    return camera;
}

Camera panned(Camera camera, glm::dvec2 drag) {
    const double height = 2 * camera.half_height_at(glm::distance(camera.eye, camera.target));
    return moved_by(camera, (camera.above() * drag.y - camera.right() * drag.x) * height);
}

Camera zoomed(Camera camera, glm::dvec3 point, double factor, double size) {
    const double distance = glm::distance(camera.eye, camera.target) * factor;
    if ((factor < 1 && distance < size * 1e-5) || (factor > 1 && distance > size * 1e3)) return camera;
    camera.eye = glm::mix(point, camera.eye, factor);
    camera.target = glm::mix(point, camera.target, factor);
    return camera;
}

Camera flown(Camera camera, glm::dvec3 step) {
    return moved_by(camera, camera.right() * step.x + glm::normalize(camera.up) * step.y + camera.ahead() * step.z);
}

Camera seen_from(Camera camera, glm::dvec3 direction) {
    camera.eye = camera.target + direction * glm::distance(camera.eye, camera.target);
    return camera;
}

Camera between(Camera from, const Camera& to, double share) {
    // The bulge keeps opposite directions from cancelling halfway.
    const double opposed = std::max(-glm::dot(from.ahead(), to.ahead()), 0.0);
    const glm::dvec3 ahead =
        glm::mix(from.ahead(), to.ahead(), share) + from.right() * (share * (1 - share) * 2 * opposed);
    const double start = glm::distance(from.eye, from.target);
    const double distance = start * std::pow(glm::distance(to.eye, to.target) / start, share);
    from.target = glm::mix(from.target, to.target, share);
    from.eye = from.target - glm::normalize(ahead) * distance;
    return from;
}

}  // namespace cleave
