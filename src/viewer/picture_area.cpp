#include "viewer/picture_area.hpp"

#include "scene/pictures/drawn_space.hpp"
#include "scene/standpoint.hpp"
#include "viewer/app.hpp"
#include "viewer/camera_moves.hpp"

namespace cleave {
namespace {

constexpr double kRadiansPerHeight = 4;
constexpr double kZoomPerNotch = 0.85;
constexpr float kClickSlack = 3;

// With the camera frozen, only the observer moves.
Seat seat_of(const App& app, std::size_t pane) {
    return app.settings.workspace == Workspace::culling && (pane == 1 || app.settings.frozen.eye) ? Seat::observer
                                                                                                  : Seat::steered;
}

Pointer pointer_at(App& app, std::size_t pane_number, glm::dvec2 screen) {
    const Pane& pane = app.frame.panes[pane_number];
    const Camera& camera = pane.camera;
    Pointer pointer{pane_number, screen, {}, camera.point_at(screen, glm::distance(camera.eye, camera.target))};
    const std::optional<Placement> placement = app.workspace().placement();
    const Shared<PackedTree> packed = app.bench.plain_packed();
    if (!placement || !packed) return pointer;
    const Ray ray = clipped(camera.ray_through(screen), drawn_space(pane, app.bench, app.settings));
    pointer.hit = packed->queries.nearest_hit(placement->to_model(ray)).hit;
    if (pointer.hit) pointer.point = placement->to_world(pointer.hit->point);
    return pointer;
}

// In the observer's view, the camera comes to stand at the point; elsewhere the point becomes the pivot.
void double_click(App& app, const Pointer& pointer) {
    if (!pointer.hit) return;
    if (app.settings.workspace != Workspace::culling || pointer.pane == 0) {
        Camera camera = app.rig.camera(seat_of(app, pointer.pane));
        camera.target = pointer.point;
        return app.rig.glide(camera, seat_of(app, pointer.pane));
    }
    const Pane& pane = app.frame.panes[pointer.pane];
    const Ray ray = clipped(pane.camera.ray_through(pointer.screen), drawn_space(pane, app.bench, app.settings));
    if (const auto camera = standing_where(*app.bench.plain_packed(), ray, app.rig.camera(Seat::culling))) {
        app.rig.glide(*camera, Seat::culling);
    }
}

void drag(App& app, Seat seat, ImGuiMouseButton button, glm::dvec2 heights) {
    const Camera camera = app.rig.camera(seat);
    if (button == ImGuiMouseButton_Right) {
        app.rig.put(looking_round(camera, heights * glm::radians(camera.fov_degrees) * 1.5), seat);
    } else if (button == ImGuiMouseButton_Middle || ImGui::GetIO().KeyShift) {
        app.rig.put(panned(camera, heights), seat);
    } else {
        app.rig.put(orbited(camera, heights * kRadiansPerHeight), seat);
    }
}

}  // namespace

void PictureArea::handle_mouse(App& app, ui::Rect rect) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(ui::im(rect.corner));
    ImGui::InvisibleButton(
        "picture", ui::im(rect.size),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    const std::vector<Pane>& panes = app.frame.panes;
    if (panes.empty()) return;
    const glm::dvec2 pixel = (ui::vec(io.MousePos) - rect.corner) / rect.size * ui::Vec(app.frame.size);
    const std::size_t under = pixel.x >= panes.back().left ? panes.size() - 1 : 0;

    if (ImGui::IsItemActivated()) {
        pane_ = under;
        dragged_ = false;
        pressed_at_ = ui::vec(io.MousePos);
        button_ = ImGui::IsMouseDown(ImGuiMouseButton_Left)    ? ImGuiMouseButton_Left
                  : ImGui::IsMouseDown(ImGuiMouseButton_Right) ? ImGuiMouseButton_Right
                                                               : ImGuiMouseButton_Middle;
    } else if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
        dragged_ |= ImGui::IsMousePosValid() && glm::distance(ui::vec(io.MousePos), pressed_at_) > kClickSlack;
        const ui::Vec moved = ui::vec(io.MouseDelta);
        if (dragged_ && moved != ui::Vec(0)) drag(app, seat_of(app, pane_), button_, moved / rect.size.y);
        if (ImGui::IsItemActive()) return;
    }
    if (!ImGui::IsItemHovered()) return;

    const glm::dvec2 within = (pixel - glm::dvec2(panes[under].left, 0)) / glm::dvec2(panes[under].size);
    const Pointer pointer = pointer_at(app, under, {within.x * 2 - 1, 1 - within.y * 2});
    if (io.MouseWheel != 0) {
        const Seat seat = seat_of(app, under);
        const Camera camera = app.rig.camera(seat);
        // The frozen camera's picture tells nothing of where the observer should go.
        const glm::dvec3 toward = seat == Seat::observer && under == 0 ? camera.target : pointer.point;
        app.rig.put(zoomed(camera, toward, std::pow(kZoomPerNotch, io.MouseWheel), app.model().bounds.diagonal()),
                    seat);
    } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        double_click(app, pointer);
        dragged_ = true;
    } else if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !dragged_) {
        app.workspace().click(pointer);
    } else {
        app.workspace().hover(pointer);
    }
}

}  // namespace cleave
