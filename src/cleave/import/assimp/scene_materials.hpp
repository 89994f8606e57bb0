#pragma once

#include <string_view>
#include <vector>

#include "cleave/import/common/raw_model.hpp"

struct aiScene;

namespace cleave {

// Adds the scene's materials and embedded textures to `raw`. Returns the set of texture coordinates that each material
// uses.
std::vector<unsigned> add_scene_materials(const aiScene& scene, std::string_view extension, RawModel& raw);

}  // namespace cleave
