#include "viewer/camera_rig.hpp"

#include "scene/pictures/panes.hpp"
#include "viewer/camera_moves.hpp"

namespace cleave {

Camera CameraRig::camera(Seat seat) const {
    const Model& model = *bench_.model();
    const Camera steered = main_pane(model, settings_).camera;
    if (seat == Seat::steered) return steered;
    return (seat == Seat::observer ? observer_camera : culling_camera)(model, settings_, steered.aspect);
}

void CameraRig::store(const Camera& moved, Seat seat) {
    const Model& model = *bench_.model();
    const Pose pose = pose_of(model, moved);
    if (settings_.frozen.eye) {
        (seat == Seat::culling ? settings_.frozen : settings_.camera) = pose;
        return;
    }
    // Left to itself, the observer would follow the camera about.
    if (settings_.workspace == Workspace::culling) settings_.observer = pose_of(model, camera(Seat::observer));
    (seat == Seat::observer ? settings_.observer : settings_.camera) = pose;
}

void CameraRig::put(const Camera& camera, Seat seat) {
    stop();
    store(camera, seat);
}

void CameraRig::glide(const Camera& to, Seat seat) { glide_ = Glide{camera(seat), to, seat}; }

void CameraRig::frame_all() {
    if (!settings_.frozen.eye) settings_.near_distance = settings_.far_distance = std::nullopt;
    glide(framing_all(*bench_.model(), settings_, camera()));
}

void CameraRig::look_from(glm::dvec3 direction) {
    glide(seen_from(camera(), upright(up_axis(*bench_.model(), settings_)) * direction));
}

void CameraRig::set_frozen(bool frozen) {
    if (frozen == settings_.frozen.eye.has_value()) return;
    const Model& model = *bench_.model();
    const bool observed = settings_.workspace == Workspace::culling;
    const Camera culling = camera(Seat::culling);
    const Camera outside = camera(Seat::observer);
    stop();
    if (frozen) {
        settings_.frozen = pose_of(model, culling);
        settings_.camera = observed ? pose_of(model, outside) : settings_.frozen;
        if (!observed) glide(outside);
    } else {
        settings_.frozen = {};
        if (!observed) return glide(culling);
        settings_.observer = pose_of(model, outside);
        settings_.camera = pose_of(model, culling);
    }
}

bool CameraRig::advance(double seconds) {
    constexpr double kGlideSeconds = 0.2;
    if (!glide_) return false;
    const double share = std::min((glide_->seconds += seconds) / kGlideSeconds, 1.0);
    store(share < 1 ? between(glide_->from, glide_->to, share * share * (3 - 2 * share)) : glide_->to, glide_->seat);
    if (share == 1) stop();
    return true;
}

}  // namespace cleave
