#include "camera/many_cameras.hpp"

#include "camera/cameras.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "level/standpoints.hpp"
#include "paint/views.hpp"

namespace cleave {

ViewGenerator::ViewGenerator(const Shared<Model>& model, const Settings& settings, ViewsFrom from, Progress& progress)
    : model_(model), settings_(settings) {
    settings_.frozen = {};
    if (from == ViewsFrom::inside) floors_ = survey_tree(model, progress);
}

std::vector<Camera> ViewGenerator::cameras(std::uint32_t count, std::uint64_t seed) const {
    if (!floors_.tree) return views_around(model_->mesh, command_camera(*model_, settings_), count, seed);

    Level level = level_of(*model_, settings_);
    level.eye_height = eye_height(*model_, settings_);
    CameraPath path;
    for (const Standpoint& stand : standpoints(floors_, level, count, seed)) {
        const glm::dvec3 eye = model_->to_file(stand.eye);
        path.push_back({eye, eye + glm::dvec3(stand.ahead) * (kTargetEyeHeights * level.eye_height)});
    }
    if (path.empty()) {
        throw Error(printable(model_->source) + ": it has no floor with room to stand on; check --up-axis" +
                    (settings_.eye_height ? " and --eye-height" : "") + ", or give a --path");
    }
    return cameras_along(*model_, settings_, path);
}

Settings lens_of(const Settings& settings) {
    return {.up = settings.up,
            .up_axis = settings.up_axis,
            .fov = settings.fov,
            .near_distance = settings.near_distance,
            .far_distance = settings.far_distance,
            .ortho = settings.ortho,
            .size = settings.size};
}

std::vector<Camera> cameras_along(const Model& model, const Settings& settings, const CameraPath& path) {
    Settings posed = settings;
    posed.frozen = {};
    std::vector<Camera> cameras;
    cameras.reserve(path.size());
    for (const auto& [eye, target] : path) {
        posed.camera = {eye, target};
        cameras.push_back(command_camera(model, posed));
    }
    return cameras;
}

std::vector<Camera> cameras_from(const CameraSource& source, const Shared<Model>& model, const Settings& settings,
                                 Progress& progress) {
    if (source.path) return cameras_along(*model, settings, *source.path);
    return ViewGenerator(model, settings, source.from, progress).cameras(source.count);
}

}  // namespace cleave
