// What the vantage and the section make of a picture: where it is cut open, and which faces it leaves out. Unless the
// vantage is outside, the model must have been surveyed.
#pragma once

#include <optional>

#include "model/model.hpp"
#include "settings/settings.hpp"

namespace cleave {

UpAxis up_axis(const Model& model, const Settings& settings);
const Level& level_of(const Model& model, const Settings& settings);
inline bool shows_rooms(const Model& model, const Settings& settings) {
    return settings.vantage != Vantage::outside && level_of(model, settings).is_level();
}

// These are in the mesh's space, and come from the survey unless the settings give them.
float eye_height(const Model& model, const Settings& settings);
float cut_height(const Model& model, const Settings& settings);

// Returns the plane that keeps what lies below that height.
Plane horizontal_section(UpAxis up, float height);

// The settings for a camera that watches the culling camera. Standing inside a level is watched through a cutaway,
// which is raised if it would cut the culling camera's eye away.
Settings as_observed(const Model& model, Settings settings);

// Returns the clipping plane of the camera that the user steers, if there is one. Geometry behind it is not drawn. A
// section that the settings give replaces a cutaway's.
std::optional<Plane> section_plane(const Model& model, const Settings& settings);

// A cutaway drops the back faces of a one-sided level, so that its ceilings and its near walls hide no room.
bool vantage_drops_back_faces(const Model& model, const Settings& settings);
inline bool shows_back_faces(const Model& model, const Settings& settings) {
    return settings.back_faces && !vantage_drops_back_faces(model, settings);
}

// Chooses the vantage that shows a level's rooms in the workspace. For anything else it is outside.
Vantage opening_vantage(const Model& model, const Settings& settings);

// Sets the vantage, and the field of view that suits it unless the user has chosen another.
void set_vantage(Settings& settings, Vantage vantage);

}  // namespace cleave
