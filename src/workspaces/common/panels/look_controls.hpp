// Display and camera controls that several workspaces share.
#pragma once

#include "workspaces/common/panels/panel_host.hpp"
#include "workspaces/common/panels/view_editor.hpp"

namespace cleave {

// Offers every colouring but the heat map, which only the Tree workspace traces.
void plain_colour_control(ViewEditor& editor);
void back_faces_control(ViewEditor& editor);
void section_controls(ViewEditor& editor);
// Offers the three vantages and, below them, the one control that belongs to the chosen one.
void vantage_controls(ViewEditor& editor);
// A fold-out with the camera's position, its lens and its speed. Returns true while it is open.
bool camera_fold(ViewEditor& editor, PanelHost& host, const std::string& label = "Camera");
void freeze_control(ViewEditor& editor);

}  // namespace cleave
