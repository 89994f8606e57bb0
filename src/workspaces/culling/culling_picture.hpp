#pragma once

#include "camera/camera_path.hpp"
#include "workspaces/common/colouring.hpp"
#include "workspaces/common/model_layer.hpp"
#include "workspaces/common/panes.hpp"
#include "workspaces/culling/sets_overlays.hpp"

namespace cleave {

// The camera's own picture, beside an observer's view of what it sees, draws in vain, and skips.
class CullingPicture {
public:
    explicit CullingPicture(Workbench& bench);

    std::vector<Pane> panes(const Settings& settings, const std::optional<PictureRoom>& room = std::nullopt);

    // How the settings cull. Its tree is null until one is built. A cutaway lays open what baked sets take to be
    // hidden, so it does without them.
    CullMethod method(const Settings& settings);
    // What the culling camera sees, which lags behind while it moves. It is null at first.
    Shared<MeasuredView> measured(const Settings& settings);

    // These return true if the picture has to be made again. The observer shows the path, which may be null.
    bool set_moving(bool moving) { return meter_.set_moving(moving); }
    bool set_path(const Shared<CameraPath>& path) { return std::exchange(path_, path) != path; }

private:
    void add_colour_legend(Pane& pane, ModelLayer& layer, const Settings& settings);
    void add_sketches(Pane& observer, const Camera& camera, const Settings& settings);

    Workbench& bench_;
    Orderer orderer_;
    Colourer colourer_;
    ViewMeter meter_;
    SetsOverlays overlays_;
    Derived<std::optional<Legend>, Shared<Tree>, Colouring, Shared<MeasuredView>> seen_legend_;
    Shared<CameraPath> path_;
    Derived<Sketch, Shared<Model>, Shared<CameraPath>, Theme> path_sketch_;
};

}  // namespace cleave
