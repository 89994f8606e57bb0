// How each workspace divides its picture into panes, and the cameras that they show.
#pragma once

#include <array>

#include "camera/cameras.hpp"
#include "frame/frame.hpp"

namespace cleave {

// The cameras of the workspace that the settings choose.
Cameras workspace_cameras(const Model& model, const Settings& settings);

// Returns one pane that fills the picture, with the steered camera and the section plane.
Pane whole_pane(const Model& model, const Settings& settings);

// Returns two equal panes side by side, each with the steered camera and the section plane.
std::array<Pane, 2> twin_panes(const Model& model, const Settings& settings);

// The culling camera's pane, which is the whole picture scaled down, and the observer's beside it.
std::array<Pane, 2> culling_panes(const Model& model, const Settings& settings);

glm::ivec2 camera_pane_size(glm::ivec2 picture);

// The part of the viewer's window that the panels leave. In Culling it is larger than picture_size().
struct PictureRoom {
    glm::ivec2 size{1};
    bool results_under_camera = false;

    bool operator==(const PictureRoom&) const = default;
};

// Extends the observer's pane to the room's edges, at the same scale, and moves the camera's up if results go under it.
void fill_room(std::array<Pane, 2>& panes, const PictureRoom& room);

// The pane that shows the steered camera; the left one, if two do.
Pane main_pane(const Model& model, const Settings& settings);

// Returns the picture's size within the available area. The culling camera takes the picture's aspect ratio, so the
// Culling workspace keeps to 16:9, which suits games and is the command line's default.
glm::ivec2 picture_size(Workspace workspace, glm::ivec2 room);

}  // namespace cleave
