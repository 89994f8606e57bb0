#include "scene/cameras.hpp"

#include <algorithm>

namespace cleave {
namespace {

// From the target toward the eye, with y up.
const glm::dvec3 kThreeQuarterView{0.75, 0.5, 1};

// Of the model's longest side.
Box cube_around(const Model& model, float share) {
    const glm::vec3 size = model.bounds.size();
    const float reach = std::max({size.x, size.y, size.z}) * share / 2;
    return {model.bounds.center() - reach, model.bounds.center() + reach};
}

// Holds the model and its cells however it is turned, or the fleet with its strays.
Box stage_box(const Model& model, const Settings& settings) {
    return cube_around(model, settings.workspace == Workspace::fleet ? 16 : settings.spin != 0 ? 1.5F : 1.1F);
}

Camera default_camera(const Model& model, const Settings& settings, Camera lens) {
    const glm::dmat3 axes = upright(up_axis(model, settings));
    const glm::dvec3 size(framed_box(model, settings).size());
    // A flat model, such as a level, is seen from higher up.
    const double flatness = std::max(1 - 6 * glm::dot(size, axes[1]) / glm::length(size), 0.0);
    lens.up = settings.up.value_or(axes[1]);
    lens.target = glm::dvec3(0);
    lens.eye = axes * kThreeQuarterView + axes[1] * (0.6 * flatness);
    return framing_all(model, settings, lens);
}

// What the pose leaves open stays as the camera has it.
Camera posed(Camera camera, const Model& model, const Pose& pose) {
    const glm::dvec3 back = camera.eye - camera.target;
    if (pose.target) camera.target = model.from_file(*pose.target);
    camera.eye = pose.eye ? model.from_file(*pose.eye) : camera.target + back;
    if (camera.eye == camera.target) camera.target = camera.eye - back;
    return camera;
}

Camera lens_camera(const Model& model, const Settings& settings, const Pose& pose, double aspect) {
    const Camera lens{.fov_degrees = settings.fov, .aspect = aspect, .orthographic = settings.ortho};
    Camera camera = default_camera(model, settings, lens);
    // A camera that frames the model culls nothing.
    if (settings.workspace == Workspace::culling && pose == Pose{}) {
        camera = camera_inside(model, camera, up_axis(model, settings));
    }
    camera = posed(camera, model, pose);
    // In the Culling workspace it draws no cells, and a short frustum is easier to watch.
    camera.fit_depth(settings.workspace == Workspace::culling ? model.bounds : stage_box(model, settings));

    camera.near_distance = settings.near_distance.value_or(camera.near_distance);
    camera.far_distance = settings.far_distance.value_or(camera.far_distance);
    if (camera.near_distance < camera.far_distance) return camera;
    if (settings.near_distance) {
        camera.far_distance = camera.near_distance * 2;
    } else {
        camera.near_distance = camera.far_distance / 2;
    }
    return camera;
}

Camera outside_camera(const Model& model, const Settings& settings, const Pose& pose, double aspect) {
    const Camera watched = culling_camera(model, settings, aspect);
    Box box = framed_box(model, settings);
    box.include(glm::vec3(watched.eye));
    // From above, beside and a little behind, where the frustum shows its length.
    const glm::dvec3 up = glm::normalize(watched.up);
    Camera camera{
        .eye = up * 1.5 + watched.right() * 0.6 - glm::cross(up, watched.right()) * 0.7, .up = up, .aspect = aspect};
    camera.frame(box);
    camera = posed(camera, model, pose);

    box.include(stage_box(model, settings));
    for (const double x : {-1.0, 1.0}) {
        // Twice as wide, since the watched camera may have a wider picture than this one.
        for (const double y : {-1.0, 1.0}) box.include(glm::vec3(watched.point_at({2 * x, y}, watched.far_distance)));
    }
    camera.fit_depth(box);
    return camera;
}

}  // namespace

UpAxis up_axis(const Model& model, const Settings& settings) { return settings.up_axis.value_or(model.mesh.up); }

glm::dmat3 upright(UpAxis up) { return up == UpAxis::y ? glm::dmat3(1) : glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0); }

Box framed_box(const Model& model, const Settings& settings) {
    return settings.workspace == Workspace::fleet ? cube_around(model, 1) : model.bounds;
}

Camera framing_all(const Model& model, const Settings& settings, Camera camera) {
    // Leaves room for the cells around the model, and for the titles.
    constexpr double kFilledShare = 0.8;
    camera.frame(framed_box(model, settings));
    if (settings.workspace == Workspace::fleet || model.extremes.empty()) return camera;

    // Most models leave their box's corners empty.
    const double by_box = glm::distance(camera.eye, camera.target);
    const double slope = camera.half_height_at(by_box) / by_box * kFilledShare;
    const glm::dmat3 axes(camera.right(), camera.above(), camera.ahead());
    double distance = by_box * 0.6;
    for (const glm::dvec3 point : model.extremes) {
        const glm::dvec3 seen = (point - camera.target) * axes;
        const double across = std::max(std::abs(seen.x) / camera.aspect, std::abs(seen.y));
        distance = std::max(distance, across / slope - (camera.orthographic ? 0 : seen.z));
    }
    camera.eye = camera.target - axes[2] * distance;
    return camera;
}

Camera culling_camera(const Model& model, const Settings& settings, double aspect) {
    return lens_camera(model, settings, settings.frozen.eye ? settings.frozen : settings.camera, aspect);
}

Camera steered_camera(const Model& model, const Settings& settings, double aspect) {
    return settings.frozen.eye ? outside_camera(model, settings, settings.camera, aspect)
                               : culling_camera(model, settings, aspect);
}

Camera observer_camera(const Model& model, const Settings& settings, double aspect) {
    return outside_camera(model, settings, settings.frozen.eye ? settings.camera : settings.observer, aspect);
}

Camera camera_inside(const Model& model, Camera like, UpAxis up) {
    const glm::dmat3 axes = upright(up);
    const glm::dvec3 size(model.bounds.size());
    const glm::dvec3 center(model.bounds.center());
    const double across = std::max(glm::dot(size, glm::abs(axes[0])), glm::dot(size, glm::abs(axes[2])));
    const double height = glm::dot(size, axes[1]);
    const glm::dvec3 corner = (axes[0] + axes[2]) * size * 0.36;
    like.eye = center + corner + axes[1] * (height * 0.5 + across * 0.06);
    like.target = center - corner * 0.1;
    return like;
}

Pose pose_of(const Model& model, const Camera& camera) {
    return {model.to_file(camera.eye), model.to_file(camera.target)};
}

std::optional<Plane> section_plane(const Model& model, const Settings& settings) {
    if (settings.section == SectionAxis::none) return std::nullopt;
    const int axis = static_cast<int>(settings.section) - 1;
    const float at = glm::mix(model.bounds.min[axis], model.bounds.max[axis], static_cast<float>(settings.section_at));
    Plane plane;
    plane.normal[axis] = settings.section_flip ? 1.0F : -1.0F;
    plane.offset = -plane.normal[axis] * at;
    return plane;
}

Judging judging_of(const Model& model, const Settings& settings, glm::ivec2 size) {
    return {size, settings.back_faces, section_plane(model, settings)};
}

}  // namespace cleave
