#pragma once

#include <memory>
#include <optional>

#include "camera/camera_path.hpp"
#include "settings/view_sequence.hpp"

namespace cleave {

struct ViewerStart {
    View view;
    bool keep_theme = false;  // if false, the theme from the preferences replaces the view's
    std::optional<double> ui_scale;
    std::optional<glm::ivec2> window_size;
    std::string view_file;        // the file that `view` was read from, if any
    bool choose_vantage = false;  // if true, the one that suits the model replaces the view's
    Shared<CameraPath> path;
    std::string path_file;
    std::string sets_file;
    std::optional<ViewSequence> sequence;  // if it is set, `view` is the one at its position
    std::vector<std::string> sequence_files;
};

// Returns when the window is closed. Throws Error if there is no display or no OpenGL 3.3.
void run_viewer(const ViewerStart& start);

class App;
class Viewer;

// The same viewer, for a host that owns the event loop, as a browser does.
class HostedViewer {
public:
    explicit HostedViewer(const ViewerStart& start);
    ~HostedViewer();

    App& app();
    // Does whatever is due. Returns the seconds for which the next tick can wait, unless there is an event.
    double tick();
    // Call this after changing the App between ticks.
    void request_frame();

private:
    std::unique_ptr<Viewer> viewer_;
};

}  // namespace cleave
