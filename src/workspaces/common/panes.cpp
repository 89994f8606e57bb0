#include "workspaces/common/panes.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "settings/all_settings.hpp"

namespace cleave {
namespace {

constexpr int kPaneGap = 2;

bool is_indoors(const Pane& pane, const Model& model, const Settings& settings) {
    if (!info_of(settings.workspace).shows_model || pane.camera.orthographic) return false;
    const glm::vec3 eye(pane.camera.eye);
    const bool in_bounds = glm::clamp(eye, model.bounds.min, model.bounds.max) == eye;
    return in_bounds && (!pane.section || pane.section->distance(eye) > 0);
}

Pane pane_at(const Model& model, const Settings& settings, int left, int width) {
    const glm::ivec2 size(width, settings.size.y);
    Pane pane{left, size, workspace_cameras(model, settings).steered(aspect_of(size)), section_plane(model, settings)};
    pane.indoors = is_indoors(pane, model, settings);
    return pane;
}

}  // namespace

Cameras workspace_cameras(const Model& model, const Settings& settings) {
    // A camera that frames the whole model culls nothing.
    if (info_of(settings.workspace).has_observer) return {model, settings, {.starts_close = true}};
    // A rotated model extends beyond its bounding cube.
    if (settings.workspace == Workspace::impacts && settings.spin != 0) return {model, settings, {.depth_reach = 1.5F}};
    // The fleet is scaled into the model's cube, and a few ships stray far beyond that.
    if (!info_of(settings.workspace).shows_model) return {model, settings, {.depth_reach = 16, .frames_cube = true}};
    return {model, settings};
}

Pane whole_pane(const Model& model, const Settings& settings) { return pane_at(model, settings, 0, settings.size.x); }

std::array<Pane, 2> twin_panes(const Model& model, const Settings& settings) {
    const int width = std::max(1, (settings.size.x - kPaneGap) / 2);
    return {pane_at(model, settings, 0, width), pane_at(model, settings, settings.size.x - width, width)};
}

glm::ivec2 camera_pane_size(glm::ivec2 picture) {
    // The camera's pane gets more than half the width, since it cannot use the picture's full height.
    constexpr double kCameraShare = 0.56;
    return glm::max(glm::ivec2(glm::round(glm::dvec2(picture) * kCameraShare)), 1);
}

void fill_room(std::array<Pane, 2>& panes, const PictureRoom& room) {
    auto& [own, observer] = panes;
    own.at_top = room.results_under_camera;
    const glm::ivec2 size(std::max(room.size.x - observer.left, 1), room.size.y);
    const double taller = static_cast<double>(size.y) / observer.size.y;
    Camera& camera = observer.camera;
    camera.fov_degrees = 2 * glm::degrees(std::atan(std::tan(glm::radians(camera.fov_degrees) / 2) * taller));
    camera.aspect = aspect_of(size);
    observer.size = size;
}

std::array<Pane, 2> culling_panes(const Model& model, const Settings& settings) {
    const glm::ivec2 own = camera_pane_size(settings.size);
    const glm::ivec2 outside(std::max(1, settings.size.x - own.x - kPaneGap), settings.size.y);
    const Cameras cameras = workspace_cameras(model, settings);
    return {Pane{0, own, cameras.culling(aspect_of(settings.size)), culling_judge_settings(model, settings).section},
            Pane{settings.size.x - outside.x, outside, cameras.observer(aspect_of(outside)),
                 section_plane(model, as_observed(model, settings))}};
}

Pane main_pane(const Model& model, const Settings& settings) {
    if (info_of(settings.workspace).has_observer) return culling_panes(model, settings)[settings.frozen.eye ? 1 : 0];
    return settings.workspace == Workspace::draw_order ? twin_panes(model, settings)[0] : whole_pane(model, settings);
}

glm::ivec2 picture_size(Workspace workspace, glm::ivec2 room) {
    const glm::ivec2 kGameScreen(16, 9);
    const int scale = std::min(room.x / kGameScreen.x, room.y / kGameScreen.y);
    return info_of(workspace).has_observer && scale > 0 ? kGameScreen * scale : room;
}

}  // namespace cleave
