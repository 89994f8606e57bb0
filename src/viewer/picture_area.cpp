#include "viewer/picture_area.hpp"

#include "camera/camera_moves.hpp"
#include "camera/vantage.hpp"
#include "frame/annotations.hpp"
#include "frame/axes_gizmo.hpp"
#include "level/probe.hpp"
#include "settings/all_settings.hpp"
#include "viewer/app.hpp"
#include "workspaces/common/drawn_space.hpp"

namespace cleave {
namespace {

constexpr double kRadiansPerHeight = 4;
constexpr double kZoomPerNotch = 0.85;
constexpr double kTravelSecondsPerNotch = 0.15;
constexpr float kDragThresholdPixels = 3;

// With the camera frozen, only the observer moves.
CameraRole role_of(const App& app, std::size_t pane) {
    return info_of(app.settings().workspace).has_observer && (pane == 1 || app.settings().frozen.eye)
               ? CameraRole::observer
               : CameraRole::steered;
}

Ray picking_ray(App& app, const Pane& pane, glm::dvec2 screen) {
    return clipped(pane.camera.ray_through(screen), drawn_space(pane, app.editor().bench(), app.settings()));
}

Pointer pointer_at(App& app, std::size_t pane_number, glm::dvec2 screen) {
    const Pane& pane = app.shown_frame().panes[pane_number];
    const Camera& camera = pane.camera;
    Pointer pointer{pane_number, screen, {}, camera.point_at(screen, glm::distance(camera.eye, camera.target))};
    const std::optional<Placement> placement = app.workspace().placement();
    const Shared<PreparedTree> picking = app.editor().bench().picking();
    if (!placement || !picking) return pointer;
    const Ray ray = picking_ray(app, pane, screen);
    const bool back_faces = pane.models.empty() || pane.models[0].back_faces;
    const Ray in_model = placement->to_model(ray);
    pointer.hit = picking->queries->hit(back_faces ? in_model : past_back_faces(*picking, in_model));
    if (pointer.hit) pointer.point = placement->to_world(pointer.hit->point);
    return pointer;
}

// A double click in the observer's view, or from inside, stands the camera at that point. Elsewhere it sets the pivot.
void double_click(App& app, const Pointer& pointer) {
    if (!pointer.hit) return;
    CameraRig& rig = app.editor().rig();
    const CameraRole role = role_of(app, pointer.pane);
    const Settings& settings = app.settings();
    if (rig.stands(role) || (info_of(settings.workspace).has_observer && pointer.pane == 1)) {
        if (settings.workspace == Workspace::impacts && settings.spin != 0)
            return app.announce("The model has been spun, so the camera cannot stand on it");
        // An observer points through a roof that faces inward. A player points at the wall that is drawn.
        const bool through_back_faces = !rig.stands(role) || !shows_back_faces(app.editor().model(), settings);
        return rig.stand_at(picking_ray(app, app.shown_frame().panes[pointer.pane], pointer.screen),
                            through_back_faces);
    }
    Camera camera = rig.camera(role);
    camera.target = pointer.point;
    rig.glide(camera, role);
}

void drag(App& app, CameraRole role, ImGuiMouseButton button, glm::dvec2 heights) {
    const Camera camera = app.editor().rig().camera(role);
    const glm::dvec2 glance = heights * glm::radians(camera.fov_degrees) * 1.5;
    CameraRig& rig = app.editor().rig();
    // Shift also makes a player run, so it does not turn looking around into panning.
    if (button == ImGuiMouseButton_Middle ||
        (button == ImGuiMouseButton_Left && ImGui::GetIO().KeyShift && !rig.stands(role))) {
        rig.put(panned(camera, heights), role);
    } else if (rig.stands(role)) {
        rig.turn(glance, role);
    } else if (button == ImGuiMouseButton_Right) {
        rig.put(turned_in_place(camera, glance), role);
    } else {
        rig.put(orbited(camera, heights * kRadiansPerHeight), role);
    }
}

// If the camera is on that side already, it goes round to the other.
void look_along(App& app, CameraRole role, int axis) {
    constexpr double kAligned = 0.99;
    const Camera camera = app.editor().rig().camera(role);
    glm::dvec3 side(0);
    side[axis] = camera.ahead()[axis] < -kAligned ? -1 : 1;
    app.editor().rig().look_from_side(side, role);
}

}  // namespace

void PictureArea::handle_mouse(App& app, ui::Rect rect) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(ui::im(rect.corner));
    ImGui::InvisibleButton(
        "picture", ui::im(rect.size),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    const std::vector<Pane>& panes = app.shown_frame().panes;
    if (panes.empty()) return;
    const glm::dvec2 pixel = (ui::vec(io.MousePos) - rect.corner) / rect.size * ui::Vec(app.shown_frame().size);
    const std::size_t under = pixel.x >= panes.back().left ? panes.size() - 1 : 0;

    if (ImGui::IsItemActivated()) {
        pane_ = under;
        dragged_ = false;
        pressed_at_ = ui::vec(io.MousePos);
        button_ = ImGui::IsMouseDown(ImGuiMouseButton_Left)    ? ImGuiMouseButton_Left
                  : ImGui::IsMouseDown(ImGuiMouseButton_Right) ? ImGuiMouseButton_Right
                                                               : ImGuiMouseButton_Middle;
    } else if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
        dragged_ |= ImGui::IsMousePosValid() && glm::distance(ui::vec(io.MousePos), pressed_at_) > kDragThresholdPixels;
        const ui::Vec moved = ui::vec(io.MouseDelta);
        // The cameras' fields of view span the settings' size, which Culling's picture may exceed.
        const float height =
            rect.size.y * static_cast<float>(app.settings().size.y) / static_cast<float>(app.shown_frame().size.y);
        if (dragged_ && moved != ui::Vec(0)) drag(app, role_of(app, pane_), button_, moved / height);
        if (ImGui::IsItemActive()) return;
    }
    if (!ImGui::IsItemHovered()) return;

    const bool clicked = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !dragged_;
    if (const std::optional<int> axis =
            axis_under(pane_area(rect, app.shown_frame(), panes[0]), panes[0].camera, ui::em(), ui::vec(io.MousePos))) {
        if (clicked)
            look_along(app, info_of(app.settings().workspace).has_observer ? CameraRole::culling : CameraRole::steered,
                       *axis);
        return ui::tooltip("Click to look along this axis.");
    }

    const glm::dvec2 corner(panes[under].left, panes[under].top(app.shown_frame().size.y));
    const glm::dvec2 within = glm::clamp((pixel - corner) / glm::dvec2(panes[under].size), 0.0, 1.0);
    const Pointer pointer = pointer_at(app, under, {within.x * 2 - 1, 1 - within.y * 2});
    if (io.MouseWheel != 0 && app.editor().rig().stands(role_of(app, under))) {
        app.editor().rig().travel({0, 0, io.MouseWheel * kTravelSecondsPerNotch});
    } else if (io.MouseWheel != 0) {
        const CameraRole role = role_of(app, under);
        const Camera camera = app.editor().rig().camera(role);
        // A point in the frozen camera's pane is no useful target for the observer, which then zooms toward its own
        // pivot.
        const glm::dvec3 toward = role == CameraRole::observer && under == 0 ? camera.target : pointer.point;
        app.editor().rig().put(
            zoomed(camera, toward, std::pow(kZoomPerNotch, io.MouseWheel), app.editor().model().bounds.diagonal()),
            role);
    } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        double_click(app, pointer);
        dragged_ = true;
    } else if (clicked) {
        app.workspace().click(pointer);
    } else {
        app.workspace().hover(pointer);
    }
}

}  // namespace cleave
