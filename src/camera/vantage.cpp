#include "camera/vantage.hpp"

#include <algorithm>
#include "settings/all_settings.hpp"

namespace cleave {
namespace {

// While the culling camera is frozen, the user steers a camera that watches it.
bool watches_from_above(const Settings& settings) { return settings.vantage == Vantage::inside && settings.frozen.eye; }

}  // namespace

UpAxis up_axis(const Model& model, const Settings& settings) { return settings.up_axis.value_or(model.mesh.up); }

const Level& level_of(const Model& model, const Settings& settings) { return model.level(up_axis(model, settings)); }

float eye_height(const Model& model, const Settings& settings) {
    return static_cast<float>(settings.eye_height.value_or(level_of(model, settings).eye_height));
}

float cut_height(const Model& model, const Settings& settings) {
    if (!settings.cut_height) return level_of(model, settings).cut_height;
    return static_cast<float>(*settings.cut_height - model.mesh.origin[axis_of(up_axis(model, settings))]);
}

Plane horizontal_section(UpAxis up, float height) {
    Plane plane{.offset = height};
    plane.normal[axis_of(up)] = -1;
    return plane;
}

Settings as_observed(const Model& model, Settings settings) {
    if (settings.vantage != Vantage::inside) return settings;
    settings.vantage = Vantage::cutaway;
    if (settings.cut_height) return settings;
    const Level& level = level_of(model, settings);
    const int axis = axis_of(level.up);
    const Pose& watched = settings.frozen.eye ? settings.frozen : settings.camera;
    const double eye = watched.eye.value_or(model.to_file(level.entrance.eye))[axis];
    settings.cut_height = std::max(model.mesh.origin[axis] + level.cut_height, eye + level.eye_height * 0.1);
    return settings;
}

std::optional<Plane> section_plane(const Model& model, const Settings& settings) {
    if (watches_from_above(settings)) return section_plane(model, as_observed(model, settings));
    if (settings.section == SectionAxis::none) {
        if (settings.vantage != Vantage::cutaway) return std::nullopt;
        return horizontal_section(up_axis(model, settings), cut_height(model, settings));
    }
    const int axis = static_cast<int>(settings.section) - 1;
    const float at = glm::mix(model.bounds.min[axis], model.bounds.max[axis], static_cast<float>(settings.section_at));
    Plane plane;
    plane.normal[axis] = settings.section_flip ? 1.0F : -1.0F;
    plane.offset = -plane.normal[axis] * at;
    return plane;
}

bool vantage_drops_back_faces(const Model& model, const Settings& settings) {
    return (settings.vantage == Vantage::cutaway || watches_from_above(settings)) &&
           level_of(model, settings).one_sided;
}

Vantage opening_vantage(const Model& model, const Settings& settings) {
    if (level_of(model, settings).kind != LevelKind::indoors || !info_of(settings.workspace).shows_model)
        return Vantage::outside;
    // Culling shows a cutaway beside the camera's own view.
    return info_of(settings.workspace).has_observer ? Vantage::inside : Vantage::cutaway;
}

void set_vantage(Settings& settings, Vantage vantage) {
    // At 16:9 this is the 100 degrees across that first-person games give. The default would show a single wall.
    constexpr double kInsideFov = 68;
    const auto usual_fov = [](Vantage from) { return from == Vantage::inside ? kInsideFov : Settings().fov; };
    if (settings.fov == usual_fov(settings.vantage)) settings.fov = usual_fov(vantage);
    settings.vantage = vantage;
}

}  // namespace cleave
