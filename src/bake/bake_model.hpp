// Bakes a model's visibility, and measures the result.
#pragma once

#include "camera/many_cameras.hpp"
#include "trees/baked_sets.hpp"

namespace cleave {

// The cameras that measure a bake unless others are given: on the floors of a level, or around anything else.
CameraSource measuring_cameras(const Model& model, const Settings& settings);

// The model must have been surveyed. The sets are scored on `cameras`, which take no part in baking.
BakedSets bake_model(const Shared<Model>& model, const Settings& settings, std::span<const Camera> cameras,
                     Progress& progress);
// The same, with the cameras of measuring_cameras().
BakedSets bake_model(const Shared<Model>& model, const Settings& settings, Progress& progress);

// For each camera, the share of its pixels in which something is missing. The pictures are `size`, or smaller if that
// is large, and have the back faces that the sets were baked for. The worst view is the largest element.
std::vector<double> lost_shares(const Mesh& mesh, const VisibleSets& sets, std::span<const Camera> cameras,
                                glm::ivec2 size, Progress& progress);

// The figures of `cleave bake`. Those that a panel should show have labels.
Record sets_record(const BakedSets& baked);

// A sentence of warning, if the settings draw back faces and the sets were baked without them, or the reverse.
std::optional<std::string> back_face_mismatch(const BakedSets& baked, const Settings& settings);

// Sentences for the user, such as that there is little to gain. There are usually none.
std::vector<std::string> sets_advice(const Model& model, const Settings& settings, const BakedSets& baked);

}  // namespace cleave
