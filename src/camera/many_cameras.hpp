// The cameras from which a model is judged, when one is not enough. Every command and panel chooses them in this way.
#pragma once

#include "camera/camera_path.hpp"
#include "settings/settings.hpp"
#include "trees/tree.hpp"

namespace cleave {

enum class ViewsFrom : std::uint8_t { outside, inside };

// Either a path or, if there is none, `count` generated cameras.
struct CameraSource {
    Shared<CameraPath> path;
    ViewsFrom from = ViewsFrom::outside;
    std::uint32_t count = 100;

    bool stands_on_floors() const { return !path && from == ViewsFrom::inside; }
    bool operator==(const CameraSource&) const = default;
};

// Generates cameras with the projection and the up direction of the settings. From outside they frame the model from
// evenly spread directions. From inside they stand on its floors, evenly by area, and look ahead.
class ViewGenerator {
public:
    // For cameras inside, the model must have been surveyed, and a tree is built.
    ViewGenerator(const Shared<Model>& model, const Settings& settings, ViewsFrom from, Progress& progress);

    // Seed 0 gives the cameras of --views, and every other seed gives fresh ones. Inside, there may be fewer than
    // `count` if places to stand are very hard to find. Throws Error, naming the model, if there is none.
    std::vector<Camera> cameras(std::uint32_t count, std::uint64_t seed = 0) const;

private:
    Shared<Model> model_;
    Settings settings_;
    PreparedTree floors_;  // empty from outside
};

// Keeps only the settings that shape these cameras, so that no other change has them measured again.
Settings lens_of(const Settings& settings);

// Each camera is the one that --eye and --target would give.
std::vector<Camera> cameras_along(const Model& model, const Settings& settings, const CameraPath& path);

// The list is never empty.
std::vector<Camera> cameras_from(const CameraSource& source, const Shared<Model>& model, const Settings& settings,
                                 Progress& progress);

}  // namespace cleave
