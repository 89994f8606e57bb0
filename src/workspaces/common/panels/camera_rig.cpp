#include "workspaces/common/panels/camera_rig.hpp"

#include <algorithm>

#include "camera/camera_moves.hpp"
#include "camera/good_views.hpp"
#include "cleave/geometry/box_measures.hpp"
#include "level/walk.hpp"
#include "settings/all_settings.hpp"
#include "workspaces/common/panes.hpp"

namespace cleave {
namespace {

constexpr double kGlideSeconds = 0.2;

// Speeds per second. Flight covers a share of the model's diagonal, and the others are in eye heights.
constexpr double kFlySpeed = 0.2;
constexpr double kIndoorFlySpeed = 6;
constexpr double kWalkSpeed = 3.5;
constexpr double kGravity = 12;

double eased_share(double seconds) { return glm::smoothstep(0.0, kGlideSeconds, seconds); }

std::vector<glm::dvec3> corners_of(const Box& box) {
    std::vector<glm::dvec3> corners(8);
    for (int i = 0; i < 8; ++i) corners[i] = box_corner(box, i);
    return corners;
}

bool sees_all(const Camera& camera, std::span<const glm::dvec3> points) {
    const glm::dmat4 to_clip = camera.view_projection();
    return std::ranges::all_of(points, [&](glm::dvec3 point) {
        const glm::dvec4 clip = to_clip * glm::dvec4(point, 1);
        return std::max(std::abs(clip.x), std::abs(clip.y)) <= clip.w;
    });
}

}  // namespace

Camera CameraRig::camera(CameraRole role) const {
    const Model& model = *bench_.model();
    if (role == CameraRole::culling && (settings_.frozen.eye || info_of(settings_.workspace).has_observer)) {
        return workspace_cameras(model, settings_).culling(aspect_of(settings_.size));
    }
    if (role == CameraRole::observer && info_of(settings_.workspace).has_observer) {
        return culling_panes(model, settings_)[1].camera;
    }
    const Camera steered = main_pane(model, settings_).camera;
    return role == CameraRole::observer ? workspace_cameras(model, settings_).observer(steered.aspect) : steered;
}

Pose CameraRig::given_pose() const {
    return default_view_ && settings_.camera == default_view_->stored ? default_view_->given : settings_.camera;
}

void CameraRig::store_default_view() {
    // A default view that the user has not moved is recomputed, so that it follows the window's size and the workspace.
    settings_.camera = given_pose();
    default_view_.reset();
    const bool gliding = glide_ && !glide_->to;
    const bool own_default = info_of(settings_.workspace).has_observer || settings_.workspace == Workspace::draw_order;
    if (settings_.camera.eye || !(own_default || subject_ || gliding)) return;
    Camera view = subject_ && !settings_.camera.target ? framing_subject(camera()) : camera();
    if (gliding) view = interpolated(glide_->from, view, eased_share(glide_->seconds));
    default_view_ = DefaultView{settings_.camera, pose_of(*bench_.model(), view)};
    settings_.camera = default_view_->stored;
}

void CameraRig::store(const Camera& moved, CameraRole role) {
    const Model& model = *bench_.model();
    const Pose pose = pose_of(model, moved);
    if (settings_.frozen.eye) {
        (role == CameraRole::culling ? settings_.frozen : settings_.camera) = pose;
        return;
    }
    // The observer's pose is stored too, because its default pose would follow the moving camera.
    if (info_of(settings_.workspace).has_observer) settings_.observer = pose_of(model, camera(CameraRole::observer));
    // So would the default shot.
    if (settings_.workspace == Workspace::impacts && stands() && settings_.shot == Pose{})
        settings_.shot = default_shot(model, settings_);
    (role == CameraRole::observer ? settings_.observer : settings_.camera) = pose;
}

void CameraRig::put(const Camera& camera, CameraRole role) {
    stop();
    store(camera, role);
}

void CameraRig::glide(const Camera& to, CameraRole role) { glide_ = Glide{camera(role), to, role}; }

void CameraRig::choose_vantage(Vantage vantage) {
    stop();
    // A shot at the outside of a level cannot be seen from its rooms, nor the other way round.
    if (vantage == Vantage::outside || settings_.vantage == Vantage::outside) settings_.shot = {};
    set_vantage(settings_, vantage);
    settings_.camera = settings_.frozen = settings_.observer = {};
    settings_.near_distance = settings_.far_distance = std::nullopt;
    settings_.section = SectionAxis::none;
    if (vantage == Vantage::inside) settings_.ortho = flies_ = false;
}

bool CameraRig::stands(CameraRole role) const {
    return settings_.vantage == Vantage::inside &&
           (role == CameraRole::culling || (role == CameraRole::steered && !settings_.frozen.eye));
}

void CameraRig::turn(glm::dvec2 angles, CameraRole role) {
    store(stands(role) ? turned_in_place(camera(role), angles) : orbited(camera(role), angles), role);
    glide_.reset();
}

void CameraRig::stand_at(const Ray& ray, bool through_back_faces) {
    const Shared<PreparedTree> picking = bench_.picking();
    if (!picking) return;
    const Model& model = *bench_.model();
    const std::optional<Camera> standing =
        standing_on_floor(Probe(*picking, up_axis(model, settings_)), eye_height(model, settings_), ray,
                          through_back_faces, camera(CameraRole::culling));
    if (!standing) return;
    glide(*standing, CameraRole::culling);
    if (settings_.vantage == Vantage::cutaway) set_vantage(settings_, Vantage::inside);
}

ui::Enabled CameraRig::can_walk() const {
    if (!info_of(settings_.workspace).shows_model) return {false, "The fleet has no floor."};
    if (!level_of(*bench_.model(), settings_).is_level()) return {false, "This model has no floor to walk on."};
    if (settings_.vantage != Vantage::inside) return {false, "Choose Inside first."};
    if (settings_.frozen.eye) return {false, "The camera is frozen."};
    if (settings_.workspace == Workspace::impacts && settings_.spin != 0) return {false, "The model has been spun."};
    return {};
}

void CameraRig::set_flies(bool flies) {
    flies_ = flies;
    if (walking()) falling_for_ = 0;
}

void CameraRig::travel(glm::dvec3 seconds) {
    const Model& model = *bench_.model();
    const double height = eye_height(model, settings_);
    if (seconds.y != 0 && walking()) flies_ = true;
    if (walking()) {
        const Camera from = camera();
        glm::dvec3 up(0);
        up[axis_of(up_axis(model, settings_))] = 1;
        const glm::dvec3 forward = glm::cross(up, from.right());
        glide_.reset();
        return walk((glm::cross(forward, up) * seconds.x + forward * seconds.z) * (kWalkSpeed * height), 0);
    }
    const bool in_rooms = stands() && info_of(settings_.workspace).shows_model;
    put(translated(camera(), seconds * (in_rooms ? kIndoorFlySpeed * height : kFlySpeed * model.bounds.diagonal())));
}

void CameraRig::walk(glm::dvec3 step, double fall) {
    const Shared<PreparedTree> picking = bench_.picking();
    if (!picking) return;
    const Model& model = *bench_.model();
    Camera moved = camera();
    const Walker walker = walked(Probe(*picking, up_axis(model, settings_)), eye_height(model, settings_), moved.eye,
                                 step, static_cast<float>(fall));
    moved.target += glm::dvec3(walker.eye) - moved.eye;
    moved.eye = walker.eye;
    store(moved, CameraRole::steered);
    falling_for_ = walker.falling ? std::optional(falling_for_.value_or(0)) : std::nullopt;
}

Camera CameraRig::framing_subject(const Camera& camera) const {
    constexpr double kFilledShare = 0.9;
    return subject_ ? fitted_to(camera, corners_of(*subject_), kFilledShare)
                    : workspace_cameras(*bench_.model(), settings_).framing_all(camera);
}

void CameraRig::set_subject(const std::optional<Box>& subject) {
    const bool has_own_view = settings_.vantage == Vantage::inside || settings_.frozen.eye;
    const std::optional<Box> before = std::exchange(subject_, has_own_view ? std::nullopt : subject);
    if (!std::exchange(follows_subject_, true) || subject_ == before) return;
    const Camera now = camera();
    if (given_pose() == Pose{}) {
        glide_ = Glide{now, std::nullopt, CameraRole::steered};
    } else if (subject_ && !sees_all(now, corners_of(*subject_)) &&
               sees_all(now, before ? corners_of(*before) : workspace_cameras(*bench_.model(), settings_).outline())) {
        glide(framing_subject(now));
    }
}

void CameraRig::frame_all() {
    if (!settings_.frozen.eye) settings_.near_distance = settings_.far_distance = std::nullopt;
    if (!stands()) return glide(framing_subject(camera()));
    Settings first = settings_;
    first.camera = {};
    glide(main_pane(*bench_.model(), first).camera);
}

void CameraRig::look_from(glm::dvec3 direction) {
    look_from_side(upright(up_axis(*bench_.model(), settings_)) * direction, CameraRole::steered);
}

void CameraRig::look_from_side(glm::dvec3 side, CameraRole role) {
    const Camera before = camera(role);
    Camera after = seen_from(before, side);
    if (!stands(role)) return glide(after, role);
    after.target += before.eye - after.eye;
    after.eye = before.eye;
    put(after, role);
}

void CameraRig::set_frozen(bool frozen) {
    if (frozen == settings_.frozen.eye.has_value()) return;
    const Model& model = *bench_.model();
    const bool observed = info_of(settings_.workspace).has_observer;
    const Camera culling = camera(CameraRole::culling);
    const Camera outside = camera(CameraRole::observer);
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
    if (falling_for_ && !walking()) falling_for_.reset();
    if (falling_for_) {
        const double before = std::exchange(*falling_for_, *falling_for_ + seconds);
        const double height = eye_height(*bench_.model(), settings_);
        walk(glm::dvec3(0), kGravity * height * (before + seconds / 2) * seconds);
        return true;
    }
    if (!glide_) return false;
    const double share = eased_share(glide_->seconds += seconds);
    if (glide_->to) store(share < 1 ? interpolated(glide_->from, *glide_->to, share) : *glide_->to, glide_->role);
    if (share == 1) glide_.reset();
    return true;
}

void CameraRig::stop() {
    glide_.reset();
    falling_for_.reset();
    follows_subject_ = false;
}

}  // namespace cleave
