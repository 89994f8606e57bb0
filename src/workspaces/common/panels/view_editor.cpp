#include "workspaces/common/panels/view_editor.hpp"

#include <algorithm>
#include <utility>

#include "camera/good_views.hpp"
#include "settings/all_settings.hpp"
#include "workspaces/common/colouring.hpp"

namespace cleave {

ViewEditor::ViewEditor(Jobs& jobs)
    : table_(all_settings(settings_)),
      bench_(jobs),
      cull_counts_(jobs, "Counting triangles", Pace::trailing, count_culling) {}

Shared<CullCounts> ViewEditor::cull_counts() {
    const Shared<Tree> chosen = tree();
    return chosen ? cull_counts_.latest(chosen, rig_.camera(CameraRole::culling), settings_.cull) : nullptr;
}

CameraSource ViewEditor::camera_source(std::uint32_t count) const {
    return {path(), shows_rooms(model(), settings_) ? ViewsFrom::inside : ViewsFrom::outside, count};
}

Settings ViewEditor::settings_for(const CameraSource& source) const {
    Settings settings = settings_;
    if (source.stands_on_floors()) set_vantage(settings, Vantage::inside);
    return settings;
}

void ViewEditor::go_to(const Camera& camera, const CameraSource& source) {
    rig_.glide(camera, info_of(settings_.workspace).has_observer ? CameraRole::culling : CameraRole::steered);
    if (source.stands_on_floors()) set_vantage(settings_, Vantage::inside);
}

void ViewEditor::choose_tree(const TreeType& type) {
    if (&type == settings_.tree) return;
    if (settings_.order == order_of(*settings_.tree))
        settings_.order = type.order ? order_of(type) : depth_buffer_order();
    // Heat maps are for comparing trees, so that colouring goes along. Draw order's colouring shows no tree at all.
    const bool stays = settings_.colour == Colouring::cost ||
                       (settings_.colour == Colouring::order && settings_.workspace == Workspace::draw_order);
    if (!stays) leave_colouring();
    settings_.tree = &type;
    if (!stays) resume_colouring();
    clear_selection();
    settings_.depth_range = settings_.mark_depth = settings_.mark_count = std::nullopt;
    settings_.playback.reset();
}

void ViewEditor::choose_workspace(Workspace workspace) {
    rig_.stop();
    if (settings_.frozen.eye) settings_.camera = std::exchange(settings_.frozen, {});
    settings_.observer = {};
    if (!info_of(workspace).shows_model) {
        before_fleet_ = {bench_.whole_model(), settings_.vantage, rig_.given_pose()};
        set_vantage(settings_, Vantage::outside);
        settings_.camera = {};
    } else if (!info_of(settings_.workspace).shows_model) {
        // A model that was opened in the fleet is now seen for the first time.
        if (before_fleet_.model.lock() != bench_.whole_model())
            before_fleet_ = {.vantage =
                                 opening_vantage(model(), {.up_axis = settings_.up_axis, .workspace = workspace})};
        set_vantage(settings_, before_fleet_.vantage);
        settings_.camera = before_fleet_.camera;
    }
    leave_colouring();
    settings_.workspace = workspace;
    resume_colouring();
}

void ViewEditor::leave_colouring() {
    if (shows_model_alone(settings_.colour)) {
        // The fleet has no control for it.
        if (info_of(settings_.workspace).shows_model) surface_colouring_ = settings_.colour;
        colourings_.erase({settings_.workspace, settings_.tree});
    } else {
        colourings_[{settings_.workspace, settings_.tree}] = settings_.colour;
    }
}

void ViewEditor::resume_colouring() {
    const auto left = colourings_.find({settings_.workspace, settings_.tree});
    const Colouring usual = info_of(settings_.workspace).shows_model ? surface_colouring_ : Colouring::material;
    settings_.colour = left != colourings_.end() ? left->second : usual;
}

void ViewEditor::clear_selection() {
    settings_.select.clear();
    settings_.isolate = false;
}

void ViewEditor::frame_selection() {
    const Shared<Tree> chosen = settings_.select.empty() ? nullptr : tree();
    if (!chosen) return rig_.frame_all();
    frame_box(chosen->nodes()[chosen->follow(settings_.select)].box);
}

void ViewEditor::frame_box(const Box& box) {
    // A margin is framed too, to show where the box lies in the model.
    const auto margin = static_cast<float>(std::max(box.diagonal() * 0.25, model().bounds.diagonal() * 1e-5));
    Camera camera = rig_.camera();
    camera.frame({box.min - margin, box.max + margin});
    // A cutaway is seen from above, where its section must not take the box away.
    const bool cutaway = settings_.vantage == Vantage::cutaway;
    const int up = axis_of(up_axis(model(), settings_));
    if (cutaway && box.center()[up] > cut_height(model(), settings_))
        settings_.cut_height = model().to_file(box.max)[up];
    const Shared<PreparedTree> picking = settings_.isolate || cutaway ? nullptr : bench_.picking();
    rig_.glide(picking ? with_clear_view(*picking, camera, box) : camera);
}

}  // namespace cleave
