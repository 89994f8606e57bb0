#pragma once

#include "workspaces/common/panels/panel_host.hpp"
#include "workspaces/common/panels/view_editor.hpp"
#include "workspaces/culling/culling_picture.hpp"
#include "workspaces/culling/panels/culling_charts.hpp"

namespace cleave {

// Records, generates, opens, saves and plays the editor's path, and shows its graph.
class PathPanel {
public:
    PathPanel(ViewEditor& editor, PanelHost& host, CullingPicture& picture);

    // Call this in every frame. `moving` says whether the user is moving the view.
    void update(bool moving);
    // It fills what is left of the window.
    void draw();

    bool can_play() const { return editor_.path() && !recording_; }
    void start_playing();
    // Returns false at the path's end.
    bool play(double seconds);
    void step(int steps);
    void stop_playing() { playing_ = false; }

private:
    struct Arrival {
        ModelPath path;
        std::vector<std::string> warnings;
        bool stands = false;  // on the floors, so that it is seen from inside
    };

    void source_buttons();
    void playback_buttons(const PathCounts* counts, bool has_sets);
    void record();
    void stop_recording();
    void generate();
    void open();
    void adopt(const Arrival& arrival);
    // The position may lie between two frames.
    void go_to(double position);
    CameraRow camera_now() const;
    // Returns nothing if the camera has left the path.
    std::optional<double> position() const;

    ViewEditor& editor_;
    PanelHost& host_;
    CullingPicture& picture_;
    PathMeter meter_;
    Task<Arrival> arriving_;
    PathFigure figure_ = PathFigure::drawn;

    std::optional<ModelPath> recording_;
    Stopwatch since_recorded_;

    struct Place {
        std::weak_ptr<const CameraPath> path;
        double position = 0;
        CameraRow camera;
    };
    Place place_;  // where this last put the camera
    bool playing_ = false;
};

}  // namespace cleave
