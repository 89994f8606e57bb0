#pragma once

#include <map>

#include "camera/many_cameras.hpp"
#include "trees/cull_counts.hpp"
#include "tune/race_choices.hpp"
#include "ui/controls.hpp"
#include "workspaces/common/panels/camera_rig.hpp"
#include "workspaces/common/panels/object_list.hpp"

namespace cleave {

// The view that the user is editing: the settings, and the model and trees that they apply to. A panel changes a single
// setting directly, and makes the changes that involve several through the functions here.
class ViewEditor {
public:
    explicit ViewEditor(Jobs& jobs);

    Settings& settings() { return settings_; }
    const Settings& settings() const { return settings_; }
    // Finds a setting by the name of its command-line flag.
    const Setting& setting(std::string_view name) const { return table_.at(name); }
    // Shows that setting's widget. True if the user changed it.
    bool control(std::string_view name) { return ui::control(setting(name)); }

    Workbench& bench() { return bench_; }
    bool has_model() const { return bench_.model() != nullptr; }
    const Model& model() const { return *bench_.model(); }
    // The chosen tree; null until one is built.
    Shared<Tree> tree() { return bench_.tree(settings_); }
    // Returns the culling counts for the chosen tree and the culling camera. They may lag behind a moving camera.
    Shared<CullCounts> cull_counts();

    // The path that the user has recorded, opened or generated for this model, or null.
    Shared<CameraPath> path() const { return path_.model == model().source ? path_.cameras : nullptr; }
    const ModelPath& model_path() const { return path_; }
    void set_path(ModelPath path) { path_ = std::move(path); }
    // The cameras to judge the model from: the path, or else `count` that stand in a level whose rooms are shown, or
    // else as many around the model.
    CameraSource camera_source(std::uint32_t count) const;
    // The settings that go with those cameras. A cutaway gives way to Inside if they stand on floors.
    Settings settings_for(const CameraSource& source) const;
    // Flies to one of those cameras, and changes the vantage as settings_for() does.
    void go_to(const Camera& camera, const CameraSource& source);

    CameraRig& rig() { return rig_; }
    RaceChoices& race_choices() { return race_choices_; }
    ObjectList& object_list() { return object_list_; }

    // These reset the settings that applied only to the previous tree or workspace. A colouring that shows a tree or an
    // order stays behind, and is there again on return. So does the camera, while the fleet is shown.
    void choose_tree(const TreeType& type);
    void choose_workspace(Workspace workspace);
    void clear_selection();
    // Moves the camera to the selected node or, if there is none, to the whole model.
    void frame_selection();
    // Moves the camera to where nothing hides the box.
    void frame_box(const Box& box);

private:
    struct ModelView {
        std::weak_ptr<const Model> model;
        Vantage vantage = Vantage::outside;
        Pose camera;
    };

    void leave_colouring();
    void resume_colouring();

    Settings settings_;
    SettingTable table_;
    Workbench bench_;
    CameraRig rig_{bench_, settings_};
    ObjectList object_list_;
    std::map<std::pair<Workspace, const TreeType*>, Colouring> colourings_;
    Colouring surface_colouring_ = Colouring::material;  // the last one that showed the model alone
    ModelView before_fleet_;
    ModelPath path_;
    RaceChoices race_choices_;
    Derived<CullCounts, Shared<Tree>, Camera, bool> cull_counts_;
};

}  // namespace cleave
