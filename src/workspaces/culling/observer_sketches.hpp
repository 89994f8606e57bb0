// The lines that the observer sees: the camera's frustum, and a path.
#pragma once

#include "camera/camera_path.hpp"
#include "frame/frame.hpp"
#include "settings/settings.hpp"

namespace cleave {

// Returns planes that face inward, around the eye and what the observer frames: a level's rooms, or else the model.
std::vector<Plane> planes_around_rooms(const Model& model, const Settings& settings, glm::dvec3 eye);

// A frustum in a level reaches far beyond the walls, where framing it would dwarf the rooms. So it is drawn only as far
// as the rooms go, and the observer then sees all of it.
SketchLayer observed_frustum(const Model& model, const Settings& settings, const Camera& camera);

// Whether the second camera is a short step and a small turn from the first, as in a recorded walk.
bool is_next_step(const Model& model, const CameraRow& from, const CameraRow& to);

// Draws a walk as a line, and each camera that stands by itself as a dot with its heading.
Sketch sketch_path(const Shared<Model>& model, const Shared<CameraPath>& path, const Theme& theme, Progress& progress);

}  // namespace cleave
