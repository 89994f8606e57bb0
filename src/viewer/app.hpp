#pragma once

#include <array>
#include <memory>

#include "scene/census.hpp"
#include "scene/scene.hpp"
#include "viewer/camera_rig.hpp"
#include "viewer/document.hpp"
#include "viewer/file_dialog.hpp"
#include "viewer/notices.hpp"
#include "viewer/preferences.hpp"
#include "viewer/ui/controls.hpp"
#include "viewer/window.hpp"
#include "viewer/workspaces/workspace_ui.hpp"

namespace cleave {

// The parts of the viewer, for its panels and commands to work on.
struct App {
    explicit App(Window& shown_in);

    Window& window;
    Preferences preferences;
    Settings settings;
    ui::Controls control{settings};
    Notices notices;
    FileDialog dialog;

    Jobs jobs;
    Workbench bench{jobs};
    Scene scene{bench};
    Frame frame;  // on show
    Document document{bench, settings, preferences, notices};
    CameraRig rig{bench, settings};

    double ui_scale = 1;
    bool playing = false;
    bool panels_hidden = false;
    int side_shown = 0;  // in a narrow window: 0 for the controls, 1 for the results
    bool help_shown = false;
    bool screenshot_wanted = false;
    bool redraw_wanted = false;  // for a change that neither the settings nor the jobs show
    bool quitting = false;

    const Model& model() const { return *bench.model(); }
    WorkspaceUi& workspace() { return *workspaces_[static_cast<std::size_t>(settings.workspace)]; }
    void switch_to(Workspace next);
    void choose_tree(TreeKind tree);

    // Of the tree of that kind; null until there is one. It may be of the tree before.
    Shared<Census> census(TreeKind tree);
    // Of the shown tree and the camera that culls, or a recent one.
    Shared<CullTally> tally();

private:
    std::array<Derived<Census, Shared<Tree>>, 2> censuses_;
    Derived<CullTally, Shared<Tree>, Camera> tally_;
    std::array<std::unique_ptr<WorkspaceUi>, 5> workspaces_;
};

}  // namespace cleave
