#include "camera/cameras.hpp"

#include <algorithm>

#include "camera/camera_moves.hpp"

namespace cleave {
namespace {

// The default direction from the target to the eye, with y up.
const glm::dvec3 kThreeQuarterView{0.75, 0.5, 1};
// The same for a cutaway, which is steep enough to see over its walls.
const glm::dvec3 kCutawayView{0.45, 1.55, 1};

// Returns a cube centred on the model, whose side is `share` times the model's longest side.
Box cube_around(const Model& model, float share) {
    const glm::vec3 size = model.bounds.size();
    const float reach = std::max({size.x, size.y, size.z}) * share / 2;
    return {model.bounds.center() - reach, model.bounds.center() + reach};
}

// Applies the pose to the camera. A missing target is kept, and a missing eye keeps its offset from the target.
Camera posed(Camera camera, const Model& model, const Pose& pose) {
    const glm::dvec3 back = camera.eye - camera.target;
    if (pose.target) camera.target = model.from_file(*pose.target);
    camera.eye = pose.eye ? model.from_file(*pose.eye) : camera.target + back;
    if (camera.eye == camera.target) camera.target = camera.eye - back;
    return camera;
}

}  // namespace

glm::dmat3 upright(UpAxis up) { return up == UpAxis::y ? glm::dmat3(1) : glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0); }

Box Cameras::framed_box() const { return framing_.frames_cube ? cube_around(model_, 1) : model_.bounds; }

Box Cameras::depth_box() const { return cube_around(model_, framing_.depth_reach); }

bool Cameras::shows_rooms() const { return !framing_.frames_cube && cleave::shows_rooms(model_, settings_); }

std::vector<glm::dvec3> Cameras::outline() const {
    if (!shows_rooms()) return {model_.extremes.begin(), model_.extremes.end()};
    const Level& level = level_of(model_, settings_);
    std::vector<glm::dvec3> points(level.outline.begin(), level.outline.end());
    // The survey's height is used, so that the camera keeps still while the user moves the section.
    for (glm::dvec3& point : points)
        point[axis_of(level.up)] = std::min<double>(point[axis_of(level.up)], level.cut_height);
    return points;
}

Camera Cameras::framing_all(Camera camera) const {
    // Leaves room for the cells around the model, and for the titles.
    constexpr double kFilledShare = 0.8;
    if (shows_rooms()) return fitted_to(camera, outline(), 0.88);
    camera.frame(framed_box());
    if (framing_.frames_cube || model_.extremes.empty()) return camera;

    // Most models do not reach the corners of their bounding box, so fit the extreme points instead.
    const double by_box = glm::distance(camera.eye, camera.target);
    const double slope = camera.half_height_at(by_box) / by_box * kFilledShare;
    const glm::dmat3 axes(camera.right(), camera.above(), camera.ahead());
    double distance = by_box * 0.6;
    for (const glm::dvec3 point : model_.extremes) {
        const glm::dvec3 seen = (point - camera.target) * axes;
        const double across = std::max(std::abs(seen.x) / camera.aspect, std::abs(seen.y));
        distance = std::max(distance, across / slope - (camera.orthographic ? 0 : seen.z));
    }
    camera.eye = camera.target - axes[2] * distance;
    return camera;
}

Camera Cameras::default_view(Camera lens) const {
    const glm::dmat3 axes = upright(up_axis(model_, settings_));
    const glm::dvec3 size(framed_box().size());
    // A flat model, such as a level, is seen from higher up.
    const double flatness = std::max(1 - 6 * glm::dot(size, axes[1]) / glm::length(size), 0.0);
    lens.up = settings_.up.value_or(axes[1]);
    if (settings_.vantage == Vantage::inside) return standing_view(lens);
    lens.target = glm::dvec3(0);
    lens.eye = settings_.vantage == Vantage::cutaway ? axes * kCutawayView
                                                     : axes * kThreeQuarterView + axes[1] * (0.6 * flatness);
    return framing_all(lens);
}

Camera Cameras::standing_view(Camera lens) const {
    const Level& level = level_of(model_, settings_);
    const double height = eye_height(model_, settings_);
    lens.eye = framing_.frames_cube ? framed_box().center() : level.entrance.eye;
    if (shows_rooms()) lens.eye[axis_of(level.up)] += height - level.eye_height;
    lens.target = lens.eye + glm::dvec3(level.entrance.ahead) * (kTargetEyeHeights * height);
    return lens;
}

// Places the camera just above the model near one corner, looking across it.
Camera Cameras::close_view(Camera overview) const {
    Box box = model_.bounds;
    if (shows_rooms()) {
        box = {};
        for (const glm::dvec3 point : outline()) box.include(glm::vec3(point));
    }
    const glm::dmat3 axes = upright(up_axis(model_, settings_));
    const glm::dvec3 size(box.size());
    const glm::dvec3 center(box.center());
    const double across = std::max(glm::dot(size, glm::abs(axes[0])), glm::dot(size, glm::abs(axes[2])));
    const double height = glm::dot(size, axes[1]);
    const glm::dvec3 corner = (axes[0] + axes[2]) * size * 0.36;
    overview.eye = center + corner + axes[1] * (height * 0.5 + across * (shows_rooms() ? 0.25 : 0.06));
    overview.target = center - corner * 0.1;
    return overview;
}

Camera Cameras::culling(double aspect) const {
    const Pose& pose = settings_.frozen.eye ? settings_.frozen : settings_.camera;
    const Camera lens{.fov_degrees = settings_.fov, .aspect = aspect, .orthographic = settings_.ortho};
    Camera camera = default_view(lens);
    if (framing_.starts_close && pose == Pose{} && settings_.vantage != Vantage::inside) camera = close_view(camera);
    camera = posed(camera, model_, pose);
    camera.fit_depth(depth_box(), model_.bulk);

    camera.near_distance = settings_.near_distance.value_or(camera.near_distance);
    camera.far_distance = settings_.far_distance.value_or(camera.far_distance);
    if (camera.near_distance < camera.far_distance) return camera;
    if (settings_.near_distance) {
        camera.far_distance = camera.near_distance * 2;
    } else {
        camera.near_distance = camera.far_distance / 2;
    }
    return camera;
}

Camera Cameras::from_outside(const Pose& pose, double aspect, bool whole_frustum) const {
    const Camera watched = culling(aspect_of(settings_.size));
    Box box = framed_box();
    box.include(glm::vec3(watched.eye));
    // Look from above, to the side and a little behind, so that the frustum's length is visible.
    const glm::dvec3 up = glm::normalize(watched.up);
    Camera camera{
        .eye = up * 1.5 + watched.right() * 0.6 - glm::cross(up, watched.right()) * 0.7, .up = up, .aspect = aspect};
    camera.frame(box);
    std::vector<glm::dvec3> far_corners;
    for (const double x : {-1.0, 1.0}) {
        for (const double y : {-1.0, 1.0}) far_corners.push_back(watched.point_at({x, y}, watched.far_distance));
    }
    if (shows_rooms() || whole_frustum) {
        std::vector<glm::dvec3> points = outline();
        points.push_back(watched.eye);
        // A frustum in a level ends far beyond its walls, where it would dwarf the rooms.
        if (!shows_rooms()) points.insert(points.end(), far_corners.begin(), far_corners.end());
        camera = fitted_to(camera, points, 0.9);
    }
    camera = posed(camera, model_, pose);

    box.include(depth_box());
    for (const glm::dvec3 corner : far_corners) box.include(glm::vec3(corner));
    camera.fit_depth(box);
    return camera;
}

Camera Cameras::steered(double aspect) const {
    return settings_.frozen.eye ? from_outside(settings_.camera, aspect, false) : culling(aspect);
}

Camera Cameras::observer(double aspect) const {
    return settings_.frozen.eye ? steered(aspect) : from_outside(settings_.observer, aspect, true);
}

Camera command_camera(const Model& model, const Settings& settings) {
    return Cameras(model, settings).steered(aspect_of(settings.size));
}

Camera command_culling_camera(const Model& model, const Settings& settings) {
    return Cameras(model, settings).culling(aspect_of(settings.size));
}

Pose default_shot(const Model& model, const Settings& settings) {
    if (settings.vantage == Vantage::outside) return {};
    const Level& level = level_of(model, settings);
    const double height = eye_height(model, settings);
    const glm::dvec3 up = upright(level.up)[1];
    if (settings.vantage == Vantage::cutaway) {
        // It flies down the longest view, and sinks a little so as to hit something in the open air too.
        const glm::dvec3 from = model.to_file(level.entrance.eye) - up * (0.2 * height);
        return {from, from + (glm::dvec3(level.entrance.ahead) * 30.0 - up) * height};
    }
    // It starts at the player's right hand, and crosses the view to the floor some steps ahead.
    const Camera camera = command_camera(model, settings);
    const glm::dmat3 axes = glm::dmat3(camera.right(), camera.above(), camera.ahead()) * height;
    const glm::dvec3 eye = model.to_file(camera.eye);
    return {eye + axes * glm::dvec3(0.35, -0.15, 0.7), eye + axes * glm::dvec3(-0.5, -1, 5)};
}

Pose pose_of(const Model& model, const Camera& camera) {
    return {model.to_file(camera.eye), model.to_file(camera.target)};
}

JudgeSettings judge_settings(const Model& model, const Settings& settings, glm::ivec2 size) {
    return {size, shows_back_faces(model, settings), section_plane(model, settings),
            settings.trees.coplanar_distance()};
}

JudgeSettings culling_judge_settings(const Model& model, const Settings& settings) {
    Settings own = settings;
    own.frozen = {};
    own.section = SectionAxis::none;
    return judge_settings(model, own, own.size);
}

}  // namespace cleave
