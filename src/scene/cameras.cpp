#include "scene/cameras.hpp"

#include <algorithm>

namespace cleave {
namespace {

// From the target toward the eye, with y up.
const glm::dvec3 kThreeQuarterView{0.75, 0.5, 1};
const glm::dvec3 kObserversView{0.55, 1.25, 1};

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

Camera framing_camera(const Model& model, const Settings& settings, Camera lens, glm::dvec3 from, const Box& box) {
    const glm::dmat3 axes = upright(up_axis(model, settings));
    lens.up = settings.up.value_or(axes[1]);
    lens.target = glm::dvec3(0);
    lens.eye = axes * from;
    lens.frame(box);
    return lens;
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
    Camera camera = framing_camera(model, settings, lens, kThreeQuarterView, framed_box(model, settings));
    // A camera that frames the model culls nothing.
    if (settings.workspace == Workspace::culling && pose == Pose{}) {
        camera = camera_inside(model, camera, up_axis(model, settings));
    }
    camera = posed(camera, model, pose);
    camera.fit_depth(stage_box(model, settings));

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
    Camera camera = posed(framing_camera(model, settings, {.aspect = aspect}, kObserversView, box), model, pose);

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
