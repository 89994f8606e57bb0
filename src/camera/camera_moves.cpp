#include "camera/camera_moves.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

namespace cleave {
namespace {

glm::dvec3 turned_about(glm::dvec3 vector, glm::dvec3 axis, double angle) {
    return glm::dmat3(glm::rotate(glm::dmat4(1), angle, axis)) * vector;
}

// Returns the vector from the target to the eye after a yaw of angles.x and a pitch of angles.y.
glm::dvec3 orbited_offset(const Camera& camera, glm::dvec2 angles) {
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
    camera.eye = camera.target + orbited_offset(camera, angles);
    return camera;
}

Camera turned_in_place(Camera camera, glm::dvec2 angles) {
    camera.target = camera.eye - orbited_offset(camera, angles);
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

Camera translated(Camera camera, glm::dvec3 step) {
    return moved_by(camera, camera.right() * step.x + glm::normalize(camera.up) * step.y + camera.ahead() * step.z);
}

Camera seen_from(Camera camera, glm::dvec3 direction) {
    camera.eye = camera.target + direction * glm::distance(camera.eye, camera.target);
    return camera;
}

Camera fitted_to(Camera camera, std::span<const glm::dvec3> points, double share) {
    const glm::dmat3 axes(camera.right(), camera.above(), camera.ahead());
    const glm::dvec2 slopes = glm::dvec2(camera.aspect, 1) * std::tan(glm::radians(camera.fov_degrees) / 2) * share;
    // Each side of the frustum is pushed inward until it touches a point. Two opposite sides then meet at the eye.
    glm::dvec2 high(-kInfinity);
    glm::dvec2 low(kInfinity);
    double depth = 0;
    for (const glm::dvec3 point : points) {
        const glm::dvec3 seen = point * axes;
        const glm::dvec2 spread = slopes * (camera.orthographic ? 0 : seen.z);
        high = glm::max(high, glm::dvec2(seen) - spread);
        low = glm::min(low, glm::dvec2(seen) + spread);
        depth += seen.z / static_cast<double>(points.size());
    }
    const glm::dvec2 back = (high - low) / (2.0 * slopes);
    const double distance = std::max(back.x, back.y) + (camera.orthographic ? 0 : depth);
    if (!(distance > 0)) return camera;
    camera.target = axes * glm::dvec3((high + low) / 2.0, depth);
    camera.eye = camera.target - axes[2] * distance;
    return camera;
}

Camera interpolated(Camera from, const Camera& to, double share) {
    // Blending opposite directions would give zero halfway, so the path is pushed sideways.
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
