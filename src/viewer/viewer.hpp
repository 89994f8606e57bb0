#pragma once

#include <optional>

#include "scene/view_file.hpp"

namespace cleave {

struct ViewerStart {
    View view;
    bool keep_theme = false;  // or else the preferred one is used
    std::optional<double> ui_scale;
    std::optional<glm::ivec2> window_size;
};

// Returns when the window is closed. Throws Error if there is no display or no OpenGL 3.3.
void run_viewer(const ViewerStart& start);

}  // namespace cleave
