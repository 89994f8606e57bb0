// From settings, in the model file's coordinates, to cameras in the mesh's space.
#pragma once

#include <optional>

#include "cleave/geometry/camera.hpp"
#include "cleave/paint/judge.hpp"
#include "scene/model.hpp"
#include "scene/settings.hpp"

namespace cleave {

UpAxis up_axis(const Model& model, const Settings& settings);
// Turns a direction given with y up and z toward the front into the model's axes.
glm::dmat3 upright(UpAxis up);

inline double aspect_of(glm::ivec2 size) { return static_cast<double>(size.x) / size.y; }

// What a camera frames: the model, or the cube into which the fleet is scaled.
Box framed_box(const Model& model, const Settings& settings);

// Moved, without turning, to where all that is framed fills the picture.
Camera framing_all(const Model& model, const Settings& settings, Camera camera);

// The camera that culls, and has the lens that the settings give: the frozen one, if there is one.
Camera culling_camera(const Model& model, const Settings& settings, double aspect);
// The camera that the user steers. While the other is frozen it has a plain lens.
Camera steered_camera(const Model& model, const Settings& settings, double aspect);
// Sees the culling camera from outside. While that is frozen, it is the steered camera.
Camera observer_camera(const Model& model, const Settings& settings, double aspect);

// In the middle of the model, looking along it, where culling has most to do.
Camera camera_inside(const Model& model, Camera like, UpAxis up);

Pose pose_of(const Model& model, const Camera& camera);

// What lies behind it is not drawn.
std::optional<Plane> section_plane(const Model& model, const Settings& settings);

Judging judging_of(const Model& model, const Settings& settings, glm::ivec2 size);

}  // namespace cleave
